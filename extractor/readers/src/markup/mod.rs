//! XML and HTML as one kind of tree, and the walk that turns a tree into a draft.

mod html;
mod tree;
mod walk;
mod xml;

pub use html::{Completeness, parse as parse_html};
pub use tree::{Element, MOST_DEPTH, Node};
pub use walk::{Role, Walker, walk};
pub use xml::parse as parse_xml;

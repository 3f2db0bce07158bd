use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::ReadError;
use crate::builder::one_line;

/// It bounds the recursion of whatever walks a tree.
pub const MOST_DEPTH: usize = 256;
const MOST_NODES: usize = 20_000_000;

/// The nodes in document order. Node 0 is a nameless element that holds all others.
pub struct Tree<'a> {
    nodes: Vec<Data<'a>>,
    open: Vec<usize>,
}

enum Data<'a> {
    /// Attributes stay unparsed until one is asked for. `end` is the index after the last descendant.
    Element {
        tag: BytesStart<'a>,
        parent: u32,
        end: u32,
    },
    Text(Cow<'a, str>),
}

impl<'a> Tree<'a> {
    pub(super) fn new() -> Self {
        Self { nodes: vec![Data::Element { tag: BytesStart::new(""), parent: 0, end: 0 }], open: vec![0] }
    }

    pub(super) fn open(&mut self, tag: BytesStart<'a>) -> Result<(), ReadError> {
        if self.depth() >= MOST_DEPTH {
            return Err(ReadError::Limit(format!("{MOST_DEPTH} levels of nested elements")));
        }
        let parent = self.open.last().copied().unwrap_or_default() as u32;
        self.open.push(self.nodes.len());
        self.add(Data::Element { tag, parent, end: 0 })
    }

    pub(super) fn text(&mut self, text: Cow<'a, str>) -> Result<(), ReadError> {
        self.add(Data::Text(text))
    }

    fn add(&mut self, node: Data<'a>) -> Result<(), ReadError> {
        self.nodes.push(node);
        if self.nodes.len() > MOST_NODES {
            Err(ReadError::Limit(format!("{MOST_NODES} elements and texts")))
        } else {
            Ok(())
        }
    }

    pub(super) fn close(&mut self) {
        let count = self.nodes.len() as u32;
        if let Some(Data::Element { end, .. }) = self.open.pop().map(|index| &mut self.nodes[index]) {
            *end = count;
        }
    }

    pub(super) fn finish(mut self) -> Self {
        while !self.open.is_empty() {
            self.close();
        }
        self
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len() - 1
    }

    /// The names of the open elements, innermost first.
    pub(super) fn open_names(&self) -> impl Iterator<Item = &str> {
        self.open[1..].iter().rev().map(|&index| Element { nodes: &self.nodes, index }.name())
    }

    /// The nameless element that holds everything.
    pub fn top(&self) -> Element<'_> {
        Element { nodes: &self.nodes, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    nodes: &'a [Data<'a>],
    index: usize,
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text(&'a str),
}

impl<'a> Element<'a> {
    fn data(self) -> (&'a BytesStart<'a>, usize, usize) {
        match &self.nodes[self.index] {
            Data::Element { tag, parent, end } => (tag, *parent as usize, *end as usize),
            Data::Text(_) => unreachable!("an element is only made for an element's node"),
        }
    }

    fn node(self, index: usize) -> Node<'a> {
        match &self.nodes[index] {
            Data::Element { .. } => Node::Element(Self { index, ..self }),
            Data::Text(text) => Node::Text(text),
        }
    }

    /// Without its namespace prefix.
    pub fn name(self) -> &'a str {
        self.data().0.local_name().into_inner()
    }

    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        let mut attributes = self.data().0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|found| found.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok().filter(|value| !value.is_empty())
    }

    pub fn has_class(self, class: &str) -> bool {
        self.attribute("class").is_some_and(|classes| classes.split(' ').any(|one| one == class))
    }

    pub fn parent(self) -> Self {
        Self { index: self.data().1, ..self }
    }

    pub fn nodes(self) -> impl Iterator<Item = Node<'a>> {
        let (mut index, end) = (self.index + 1, self.data().2);
        std::iter::from_fn(move || {
            let node = (index < end).then(|| self.node(index))?;
            index = if let Node::Element(element) = node { element.data().2 } else { index + 1 };
            Some(node)
        })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.nodes().filter_map(Node::element)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.data().2).filter_map(move |index| self.node(index).element())
    }

    /// The first descendant with this name.
    pub fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|descendant| descendant.name() == name)
    }

    /// All the text inside, on one line; `None` if there is none.
    pub fn text(self) -> Option<String> {
        let pieces = (self.index + 1..self.data().2).map(|index| match self.node(index) {
            Node::Text(text) => text,
            Node::Element(element) if matches!(element.name(), "br" | "p" | "P") => " ",
            Node::Element(_) => "",
        });
        Some(one_line(&pieces.collect::<String>())).filter(|text| !text.is_empty())
    }
}

impl<'a> Node<'a> {
    fn element(self) -> Option<Element<'a>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }
}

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
    /// Each open element, with how many elements it has so far.
    open: Vec<(usize, u32)>,
}

enum Data<'a> {
    /// Attributes stay unparsed until one is asked for. `end` is the index after the last descendant.
    Element {
        tag: BytesStart<'a>,
        parent: u32,
        end: u32,
        position: u32,
    },
    Text(Cow<'a, str>),
}

impl<'a> Tree<'a> {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Data::Element { tag: BytesStart::new(""), parent: 0, end: 0, position: 0 }],
            open: vec![(0, 0)],
        }
    }

    pub(super) fn open(&mut self, tag: BytesStart<'a>) -> Result<(), ReadError> {
        if self.depth() >= MOST_DEPTH {
            return Err(ReadError::Limit(format!("{MOST_DEPTH} levels of nested elements")));
        }
        let (parent, position) = self.open.last_mut().map_or((0, 0), |(parent, count)| {
            *count += 1;
            (*parent as u32, *count)
        });
        self.open.push((self.nodes.len(), 0));
        self.add(Data::Element { tag, parent, end: 0, position })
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
        if let Some(Data::Element { end, .. }) = self.open.pop().map(|(index, _)| &mut self.nodes[index]) {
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
        self.open[1..].iter().rev().map(|&(index, _)| Element { nodes: &self.nodes, index }.name())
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
            Data::Element { tag, parent, end, .. } => (tag, *parent as usize, *end as usize),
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
        let tag = self.data().0;
        // Most elements lack the attribute, and this tells so without parsing the others.
        if !tag.attributes_raw().contains(name) {
            return None;
        }
        let mut attributes = tag.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|found| found.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok().filter(|value| !value.is_empty())
    }

    pub fn first_attribute(self, names: &[&str]) -> Option<Cow<'a, str>> {
        names.iter().find_map(|name| self.attribute(name))
    }

    pub fn is(self, other: Self) -> bool {
        self.index == other.index
    }

    pub fn is_inside(self, name: &str) -> bool {
        std::iter::successors(Some(self.parent()), |outer| (outer.index > 0).then(|| outer.parent()))
            .any(|outer| outer.name() == name)
    }

    /// Its place among its parent's elements, counted from 1.
    pub fn position(self) -> usize {
        match self.nodes[self.index] {
            Data::Element { position, .. } => position as usize,
            Data::Text(_) => 0,
        }
    }

    /// Whether there are words right before or after it.
    pub fn stands_in_text(self) -> bool {
        let has_words =
            |index: usize| matches!(self.nodes.get(index), Some(Data::Text(text)) if !text.trim_ascii().is_empty());
        let (_, parent, end) = self.data();
        let is_sibling = |index: usize| index < self.parent().data().2;
        self.index - 1 == parent + 1 && has_words(self.index - 1) || is_sibling(end) && has_words(end)
    }

    /// The words that it starts with, before any element.
    pub fn first_text(self) -> Option<&'a str> {
        if let Node::Text(text) = self.nodes().next()? { Some(text.trim_start()) } else { None }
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

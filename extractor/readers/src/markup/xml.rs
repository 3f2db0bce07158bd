use quick_xml::Reader;
use quick_xml::errors::Error;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::tree::Tree;
use crate::ReadError;

/// No DTD is read, so a declared entity is never expanded or fetched: a reference to one is an error.
pub fn parse(source: &str) -> Result<Tree<'_>, ReadError> {
    let mut reader = Reader::from_str(source);
    let mut tree = Tree::new();
    let malformed = |position: u64, cause: String| {
        let line = memchr::memchr_iter(b'\n', &source.as_bytes()[..source.len().min(position as usize)]).count() + 1;
        ReadError::Malformed { format: "XML", cause: format!("line {line}: {cause}") }
    };
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => tree.open(tag)?,
            Ok(Event::End(_)) => tree.close(),
            Ok(Event::Empty(tag)) => {
                tree.open(tag)?;
                tree.close();
            }
            Ok(Event::Text(text)) => tree.text(text.into_inner())?,
            Ok(Event::CData(text)) => tree.text(text.into_inner())?,
            Ok(Event::GeneralRef(reference)) => {
                let character =
                    reference.resolve_char_ref().ok().flatten().map(|character| character.to_string().into());
                let text = character.or_else(|| resolve_predefined_entity(&reference).map(Into::into));
                let unknown =
                    || format!("the entity &{}; is not one of XML's own, and no others are expanded", &*reference);
                tree.text(text.ok_or_else(|| malformed(reader.buffer_position(), unknown()))?)?;
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(error)
                if reader.buffer_position() as usize >= source.len() && !source.trim_end().ends_with('>')
                    || matches!(error, Error::Syntax(_))
                        && !source[reader.error_position() as usize..].contains('>') =>
            {
                return Err(ReadError::Truncated("the XML ends in the middle of a tag".into()));
            }
            Err(error) => return Err(malformed(reader.error_position(), error.to_string())),
        }
    }
    if let Some(name) = tree.open_names().next() {
        return Err(ReadError::Truncated(format!("the XML ends inside <{name}>")));
    }
    Ok(tree.finish())
}

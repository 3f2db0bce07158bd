//! Small things that several extractors do with a text.

/// The lines of a file, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Whether a list with spaces between its words has this one, in any letter case of ASCII.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The strings of a list as Python writes it into a table's cell: `['a', "b's"]`. Inner lists are flattened.
pub fn quoted_strings(list: &str) -> Vec<String> {
    let (mut characters, mut strings) = (list.chars(), Vec::new());
    while let Some(quote) = characters.find(|character| matches!(character, '\'' | '"')) {
        let mut string = String::new();
        while let Some(character) = characters.next().filter(|&character| character != quote) {
            string.extend(if character == '\\' { characters.next().map(unescaped) } else { Some(character) });
        }
        strings.push(string);
    }
    strings
}

fn unescaped(character: char) -> char {
    match character {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_python_list_may_have_either_quote_and_escapes() {
        let strings = super::quoted_strings(r#"[['a', "b's"], ['"c\'s"\n', '']]"#);
        assert_eq!(strings, ["a", "b's", "\"c's\"\n", ""]);
    }
}

/// A hash that is the same on every machine, since models store it.
pub type Feature = u64;

pub fn hash(characters: impl Iterator<Item = char>) -> Feature {
    characters
        .fold(0xCBF2_9CE4_8422_2325, |hash, character| (hash ^ u64::from(character)).wrapping_mul(0x100_0000_01B3))
}

#[inline]
pub fn join(one: Feature, other: Feature) -> Feature {
    let mixed = (one.rotate_left(23) ^ other).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}

/// In lower case, with each digit as 0.
pub fn plain_letters(word: &str) -> Vec<char> {
    word.chars().flat_map(char::to_lowercase).map(|letter| if letter.is_numeric() { '0' } else { letter }).collect()
}

pub fn class_of(character: char) -> char {
    match character {
        _ if character.is_uppercase() => 'X',
        _ if character.is_alphabetic() => 'x',
        _ if character.is_numeric() => '0',
        other => other,
    }
}

/// Of `Xx` for `Gesetz`, and of `0/0` for `16/13`.
pub fn shape(word: &str) -> Feature {
    let mut last = None;
    hash(word.chars().map(class_of).filter(|&class| last.replace(class) != Some(class)))
}

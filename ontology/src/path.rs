//! Provision paths: typed steps joined by `/`, such as `sec_1988/para_b`.

/// Adds a step to a path.
pub fn push(path: &mut String, step: &str, number: &str) {
    if !path.is_empty() {
        path.push('/');
    }
    path.push_str(step);
    path.push('_');
    let allowed = |character: char| character.is_alphanumeric() || matches!(character, '.' | ':' | '-');
    path.extend(number.chars().map(|character| if allowed(character) { character } else { '-' }));
}

/// The steps of a path, each with its number.
pub fn steps(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.split('/').filter_map(|step| step.split_once('_'))
}

/// Whether this step is a unit that is numbered through a whole act: a section, article or amendment.
pub fn is_unit(step: &str) -> bool {
    matches!(step, "art" | "sec" | "amend")
}

/// The numbers from the section or article downward.
pub fn provision_numbers(path: &str) -> Vec<&str> {
    steps(path).skip_while(|(step, _)| !is_unit(step)).map(|(_, number)| number).collect()
}

//! Finds right-to-left runs, such as a file's name, which would otherwise carry off the figures and
//! the punctuation that follow them.

/// A letter of a right-to-left script, or a mark that sets the direction.
fn turns_the_text(letter: char) -> bool {
    matches!(
        letter,
        '\u{590}'..='\u{8ff}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
    )
}

/// The text before the first run, the run, and the rest.
pub fn split_at_a_run(text: &str) -> Option<(&str, &str, &str)> {
    let (before, from_the_run) = text.split_at(text.find(turns_the_text)?);
    let reach = from_the_run
        .split(|letter: char| letter.is_ascii_alphabetic())
        .next()?;
    let run = reach.trim_end_matches(|letter| !turns_the_text(letter));
    Some((before, run, &from_the_run[run.len()..]))
}

//! One item of a scene's pools, such as `Flood d8 d8 d6` or `Usurper 2d10 (secret)`.

use super::item::Listed;
use crate::table::{
    Die,
    lexer::{DiceTerm, bare_words},
    limits,
};

/// Its dice, and all else that is said of it. One that is only dice is called by its `label`.
pub fn read(item: &str, label: &str) -> Option<(Vec<Die>, Listed)> {
    let (mut dice, mut rest) = (Vec::new(), String::new());
    for piece in item.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let Some(term) = DiceTerm::parse(word) else {
            rest += if piece == "+" && !dice.is_empty() { " " } else { piece };
            continue;
        };
        // One die stays, so that the rest is read as a trait is.
        rest += if dice.is_empty() { "d6" } else { "" };
        rest += &piece[word.len()..].replace('+', " ");
        dice.extend(vec![Die::with_sides(term.sides)?; term.dice().into()]);
        (dice.len() <= limits::POOL).then_some(())?;
    }
    let mut listed = Listed::read(&rest, false);
    if listed.die.is_none() || listed.name.is_empty() {
        listed = Listed::read(&format!("{label} {rest}"), false);
    }
    match (&dice[..], listed.count.map(|count| count as usize)) {
        ([_, ..], None) => {}
        (&[die], Some(count @ 1..=limits::POOL)) => dice = vec![die; count],
        _ => return None,
    }
    Some((dice, listed))
}

/// Whether it is more dice of the item before, as in "Flood d8, d8, d6".
pub fn is_more_dice(item: &str) -> bool {
    let dice = item.split(['(', '[']).next().unwrap_or(item);
    bare_words(dice).all(|word| DiceTerm::parse(word).is_some())
}

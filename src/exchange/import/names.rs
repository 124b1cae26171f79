//! Telling a name from a sentence.

use super::syntax::{die, is_among, starts_small, unquote, words};
use crate::table::{Role, fold};

/// What a sentence, a choice or an instruction starts with.
const OPENERS: &str = "i you he she they we it or either pick choose take roll add use";
/// In small letters, these are in sentences and seldom in names.
const GRAMMAR: &str = "i you he she they we it or either but if when that this these who whatever \
                       is are was has have none any maybe";
/// What stands for the GM or for nobody where a player's name would be.
const NO_PLAYER: &str = "gm gms dm mc npc npcs gmc gmpc dmpc game master gamemaster dungeonmaster \
                         narrator storyteller referee keeper facilitator host me myself self \
                         player players character non nonplayer not no none nobody noone one \
                         anyone anybody someone somebody everyone whoever unknown unassigned \
                         unclaimed unplayed open vacant available empty blank pending tba tbc tbd \
                         todo na name here the computer cpu bot villain enemy antagonist boss \
                         secret hidden x xx xxx";

/// Short, and with no full stop.
pub fn is_name_like(text: &str) -> bool {
    unquote(text).is_some()
        || (text.contains(char::is_alphabetic)
            && text.split_whitespace().count() <= 8
            && without_full_stop(text) == text)
}

/// Whether a sheet's player is plainly a person, and not the GM or a stand-in for a name.
pub fn is_persons_name(text: &str) -> bool {
    let words = words(text);
    let is_plain = |c: char| !"?<>[]{}/:".contains(c);
    let is_stand_in = |word: &String| is_among(word, NO_PLAYER) || die(word).is_some();
    is_name_like(text)
        && words.len() <= 4
        && text.chars().all(is_plain)
        && !is_sentence(text)
        && !words.iter().any(is_stand_in)
        // "G.M."
        && !is_stand_in(&words.concat())
}

/// Not written as a title is, with capitals.
pub fn is_prose(text: &str) -> bool {
    small_words(text) > 1
}

/// A sentence or a piece of one, even where names are written in small letters.
pub fn is_sentence(text: &str) -> bool {
    // "Ride or Die" is written as a title.
    let has_grammar = (starts_small(text) || is_prose(text))
        && text.split(' ').any(|word| is_among(word, GRAMMAR));
    let opens_one = opens_with(text, OPENERS) || opens_with(text, GRAMMAR);
    unquote(text).is_none() && (opens_one || has_grammar || small_words(text) > 4)
}

/// Whether a die after this makes it a trait. A short name may have any words: "Has a knife".
pub fn is_trait_name(text: &str) -> bool {
    !is_sentence(text) || matches!(text.split(' ').count(), 2 | 3) && !opens_with(text, OPENERS)
}

/// "Take a hat" opens with its verb, but "Take No Prisoners" and "roll of tape" do not.
fn opens_with(text: &str, words: &str) -> bool {
    text.split_once(' ').is_some_and(|(first, rest)| {
        is_among(&first.to_lowercase(), words) && starts_small(rest) && !rest.starts_with("of ")
    })
}

/// Whether a skill that the game does not list can be called this. "Trained in Medicine" and
/// "probably Shooting" only speak of one.
pub fn is_skill_name(text: &str) -> bool {
    let words: Vec<&str> = text.split(' ').collect();
    let is_linked = words.iter().any(|word| is_among(&fold(word), "in at with and or either a"));
    let leads_to_a_name =
        starts_small(text) && words.iter().any(|word| word.starts_with(char::is_uppercase));
    let is_short = words.len() <= 3 && is_name_like(text);
    is_short && !is_linked && !leads_to_a_name && !text.contains('/') && !is_sentence(text)
}

/// Whether it ends where no name or sentence can.
pub fn dangles(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or_default();
    text.ends_with(',') || is_among(last, "a an the and or to at of as with her his their your for")
}

/// "Jr." and "A.I." keep theirs.
pub fn without_full_stop(text: &str) -> &str {
    let last = text.rsplit(' ').next().unwrap_or_default();
    let is_short = last.len() == 2
        || is_among(last, "Jr. Sr. Dr. Mr. Mrs. Ms. St. Co. Mk.")
        || last.matches('.').count() > 1;
    if is_short { text } else { text.strip_suffix('.').unwrap_or(text) }
}

/// How many words a title would have written with a capital.
pub fn small_words(text: &str) -> usize {
    let is_small = |word: &&str| {
        starts_small(word) && !is_among(word, "a the of in on to and for de la van der von")
    };
    if unquote(text).is_some() { 0 } else { text.split(' ').filter(is_small).count() }
}

/// The kind of character that these words name.
pub fn role(said: &str) -> Option<Role> {
    Some(match &*words(said).join(" ") {
        "crew" | "crewmember" | "pc" | "player character" => Role::Player,
        "major" | "major character" | "major gmc" | "major npc" | "npc" | "gmc" | "opponent" => {
            Role::Major
        }
        "minor" | "minor character" | "minor gmc" | "minor npc" => Role::Minor,
        "extra" => Role::Extra,
        "ship" | "starship" => Role::Ship,
        "gm s ship" | "gm ship" | "rival" => Role::GmShip,
        _ => return None,
    })
}

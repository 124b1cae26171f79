//! Putting back together a trigger that a PDF broke over several lines.
//!
//! Invariant: a line that has a name, a bullet or a blank line before it starts something new.

use super::*;

/// Words that no sentence ends on.
const DANGLING: &str = "a an the your their another to or and of spend gain take plot";
/// Words of the rules that are printed with a capital, and start no sentence.
const TERMS: &str = "skill attribute complication asset specialty signature distinction pp plot \
                     point die action episode timed big damn hero crewmember";
/// What a trigger with no name starts with.
const OPENERS: &str = "spend gain take step double reroll create when whenever if while once you";
/// All that stands before the comma in "If you still fail, …".
const SEQUELS: &str = "if you your the this that it s is roll action opponent do don t not so \
                       still fail fails lose loses succeed succeeds win wins successful raise \
                       stakes on a an any failure success extraordinary jinx jinxes get after \
                       afterward afterwards otherwise however to in return exchange next reroll";
const LONGEST: usize = 500;

pub fn rejoin(lines: &mut Vec<SourceLine>) {
    lines.dedup_by(|next, it| {
        let wraps = !next.apart && !next.bullet && it.text.len() < LONGEST && runs_on(it, next);
        if wraps {
            it.text += &format!(" {}", next.text);
            it.raw += &format!(" {}", next.raw);
        }
        wraps
    });
}

fn runs_on(line: &SourceLine, next: &SourceLine) -> bool {
    let (text, more) = (&*line.text, &*next.text);
    let is_closed = text.ends_with(['.', '"']);
    if more.contains(':') {
        return false;
    }
    if !is_closed && starts_small(more) && mentions_rules(text) {
        return true;
    }
    let is_plain = |it: &SourceLine| it.heading.is_none() && !it.is_row();
    let is_marked = next.ticked.is_some() || ["X ", "O "].iter().any(|it| more.starts_with(it));
    let is_field = Field::split(more).is_some() && !more.ends_with('.');
    let is_fresh = is_marked || is_field || split_head(more).is_some_and(|it| is_title(it.0));
    if !is_plain(line) || !is_plain(next) || is_fresh || !is_trigger(text, more) {
        return false;
    }
    if is_closed { adds_a_sentence(text, more) } else { ends_the_sentence(text, more) }
}

/// Its words of the rules may all be on the line that follows.
fn is_trigger(text: &str, more: &str) -> bool {
    let body = split_head(text).map_or(text, |it| it.1);
    let is_other_field = Field::split(text).is_some_and(|it| it.0 != Field::Triggers);
    let may_be = starts_with(body, OPENERS) && mentions_rules(&format!("{body} {more}"));
    !is_other_field && (mentions_rules(text) || may_be)
}

fn ends_the_sentence(text: &str, more: &str) -> bool {
    let dangles =
        text.ends_with(',') || words(text).last().is_some_and(|it| is_among(it, DANGLING));
    let is_own_line = rated(more).is_some() || starts_with(more, OPENERS) || has_title(more);
    let is_term = starts_with(more, TERMS) && more.contains(|c: char| c.is_lowercase() || c == '.');
    let is_prose = is_prose(more) || more.ends_with('.');
    dangles
        || starts_small(more)
        || (!is_own_line && (is_prose || (is_term && mentions_rules(more))))
}

fn adds_a_sentence(text: &str, more: &str) -> bool {
    let lead = more.split_once(',').map_or(more, |it| it.0);
    let is_sequel = words(lead).iter().all(|it| is_among(it, SEQUELS)) && more.contains(' ');
    let refers_back = ["do both", "do so", "as well", "as jinxes"].iter().any(|it| {
        // Past its first sentence, a line refers to itself.
        more.split(". ").next().is_some_and(|first| first.contains(it))
    }) && !more.contains(", but ");
    // Where triggers have names, a sentence with none belongs to the one before.
    let is_named = split_head(text).is_some_and(|it| is_title(it.0) && Field::of(it.0).is_none())
        && rated(text).is_none()
        && !game::is_hinder(text);
    let is_unnamed = starts_with(more, OPENERS) && rated(more).is_none_or(|it| is_prose(it.head));
    !game::is_hinder(more)
        && !has_title(more)
        && (is_sequel || refers_back || (is_named && is_unnamed))
}

/// "Dig In. Spend a point…"
fn has_title(text: &str) -> bool {
    text.split_once(". ").is_some_and(|(title, rest)| {
        is_title(title) && !starts_with(title, TERMS) && mentions_rules(rest)
    })
}

fn is_title(text: &str) -> bool {
    is_name_like(text) && !is_prose(text) && !mentions_rules(text)
}

fn starts_with(text: &str, list: &str) -> bool {
    words(text).first().is_some_and(|it| is_among(it, list))
}

//! Putting back together a trigger that a PDF broke over several lines.
//!
//! Invariant: a line that has a name, a bullet or a blank line before it starts something new.

use super::{
    field::Field,
    list::rated,
    markup::SourceLine,
    names::{dangles, is_name_like, is_prose, is_sentence},
    syntax::{split_head, starts_small},
    vocabulary::{is_hinder, mentions_rules},
};
use crate::table::RuleSet;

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
    let is_plain = |it: &SourceLine| it.heading.is_none() && !it.is_row();
    if more.contains(':') || !is_plain(line) || !is_plain(next) {
        return false;
    }
    let is_fresh = RuleSet::ALL.iter().any(|rules| rules.game().starts_rule(next, more))
        || split_head(more).or(more.split_once(". ")).is_some_and(|(head, _)| is_title(head))
        || Field::split(more).is_some() && !more.ends_with('.');
    let is_other_field = Field::split(text).is_some_and(|it| it.0 != Field::Triggers);
    if is_fresh || is_other_field || !mentions_rules(&format!("{text} {more}")) {
        return false;
    }
    let is_named = split_head(text).is_some_and(|it| is_title(it.0)) && rated(text).is_none();
    if !text.ends_with(['.', '"']) {
        let ends_it = more.ends_with('.') || is_prose(more) && !mentions_rules(more);
        let is_rule = mentions_rules(text) || is_named && is_prose(text);
        let is_cut = dangles(text) || starts_small(more);
        return is_rule && (ends_it || is_cut) || is_prose(text) && is_cut;
    }
    // Where triggers have names, a rule with none belongs to the one before.
    let refers_back = more.starts_with("If you") || more.contains("do both");
    let is_rule = mentions_rules(more) || is_sentence(more) && !more.ends_with('.');
    let follows_rule = is_named && mentions_rules(text) && is_rule;
    (refers_back || follows_rule) && !is_hinder(text) && !is_hinder(more)
}

fn is_title(text: &str) -> bool {
    is_name_like(text) && !is_prose(text) && !mentions_rules(text)
}

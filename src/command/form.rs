//! A command with blanks in it. One template gives the usage line, and the questions that a menu asks.
//!
//! `{slot}` or `{slot:label}` is a blank, `{slot*}` takes several answers, `{up|back}` is one of those words, and
//! whatever stands in `[…]` is left out when its blank is. `slots.rs` says what each slot offers.

use super::Command;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub fields: Vec<Field>,
    tail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub slot: String,
    pub label: String,
    pub optional: bool,
    pub many: bool,
    /// Text that is always there, then text that comes and goes with the answer.
    lead: String,
    before: String,
    after: String,
}

impl Form {
    pub fn of(command: &Command) -> Self {
        Self::new(&format!("{} {}", command.name, command.form))
    }

    pub fn new(mut template: &str) -> Self {
        let mut fields = Vec::new();
        while let Some((text, (blank, rest))) =
            template.split_once('{').and_then(|(text, rest)| Some((text, rest.split_once('}')?)))
        {
            let optional = text.split_once('[').zip(rest.split_once(']'));
            let ((lead, before), (after, rest)) = optional.unwrap_or(((text, ""), ("", rest)));
            let (slot, label) = blank.split_once(':').unwrap_or((blank, blank));
            let label = if matches!(label, "side" | "roller" | "pc") {
                "who"
            } else {
                label.trim_end_matches(['*', '|'])
            };
            let (lead, before, after) = (lead.to_owned(), before.to_owned(), after.to_owned());
            let (many, optional) = (slot.ends_with('*'), optional.is_some());
            fields.push(Field {
                slot: slot.trim_end_matches('*').to_owned(),
                label: label.to_owned(),
                optional,
                many,
                lead,
                before,
                after,
            });
            template = rest;
        }
        Self { fields, tail: template.to_owned() }
    }

    /// `jinx WHO: COMPLICATION`.
    pub fn usage(&self) -> String {
        let blank = |it: &Field| {
            let word =
                if it.slot.contains('|') { it.label.clone() } else { it.label.to_uppercase() };
            let word =
                format!("{}{word}{}{}", it.before, if it.many { ", …" } else { "" }, it.after);
            if it.optional { format!("{}[{word}]", it.lead) } else { format!("{}{word}", it.lead) }
        };
        (self.fields.iter().map(blank).collect::<String>() + &self.tail).trim_end().to_owned()
    }

    /// The command that these answers make. Each is spelled as a command needs it, and an empty one is a skip.
    pub fn fill(&self, answers: &[String]) -> String {
        let filled = self.fields.iter().zip(answers).map(|(it, answer)| match answer.as_str() {
            "" => it.lead.clone(),
            answer => format!("{}{}{answer}{}", it.lead, it.before, it.after),
        });
        filled.collect::<String>() + &self.tail
    }
}

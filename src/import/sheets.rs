//! The sheets of one import, gathered into one action.

use super::{
    Error, Found, ImportKind,
    pending::{Pending, Title},
    preview,
};
use crate::rules::{Action, Draft, Id, Name, Role, RuleSet, Stats, limits};

pub struct Sheets {
    pub rules: RuleSet,
    pub kind: ImportKind,
    pub now: Pending,
    done: Vec<Pending>,
    /// Reports of what belongs to no sheet.
    pub left_out: Vec<String>,
}

impl Sheets {
    pub fn new(rules: RuleSet, kind: ImportKind) -> Self {
        Self { rules, kind, now: Pending::new(rules), done: Vec::new(), left_out: Vec::new() }
    }

    /// Starts the next sheet, or names this one if it has no name or nothing on it.
    pub fn begin(&mut self, title: Title) -> Result<(), Error> {
        let now = &self.now;
        let is_another = match &now.title {
            Some(old) => now.is_filled || old.is_stated,
            None => now.has_attributes() && !title.is_stated && title.line.heading != Some(1),
        };
        if is_another {
            self.end()?;
        }
        self.now.retitle(title);
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Error> {
        if self.done.len() == limits::CHARACTERS {
            return Err(Error::TooMany { what: "characters", most: limits::CHARACTERS });
        }
        self.done.push(std::mem::replace(&mut self.now, Pending::new(self.rules)));
        Ok(())
    }

    pub fn finish(mut self, fallback_name: &str) -> Result<Found, Error> {
        let is_sheet =
            self.now.is_filled || self.now.title.as_ref().is_some_and(|title| title.is_stated);
        match self.done.last_mut() {
            // A last heading with nothing of a sheet under it.
            Some(last) if !is_sheet => {
                last.absorb(&mut self.now);
            }
            _ => self.end()?,
        }
        self.done
            .iter()
            .try_for_each(|sheet| sheet.check_game(self.rules).and_then(|()| sheet.check()))?;
        if !self.done.iter().any(Pending::is_sheet) {
            return Err(Error::NoSheet(self.rules));
        }
        let (mut drafts, mut kept, mut mobs) = (Vec::new(), self.left_out, Vec::new());
        for mut sheet in self.done {
            let draft = sheet.draft(self.kind, fallback_name)?;
            sheet.kept.sort_by_key(|&(line, _)| line);
            kept.extend(sheet.kept.iter().map(|(line, text)| match line {
                0 => format!("{}: {text}", draft.profile.name),
                _ => format!("{}, line {line}: {text}", draft.profile.name),
            }));
            let mob = mobs
                .iter()
                .position(|it: &Option<Name>| it.is_some() && *it == sheet.mob())
                .unwrap_or(mobs.len());
            mobs.push(sheet.mob());
            drafts.extend(std::iter::repeat_n((draft, Id(mob as u32)), sheet.copies));
        }
        let drafts = mustered(drafts);
        Ok(Found { preview: preview::sheets(&drafts), action: Action::Add(drafts), kept })
    }
}

/// Extras that are added together are one mob unless they bear different marks.
fn mustered(drafts: Vec<(Draft, Id)>) -> Vec<Draft> {
    let several = drafts.iter().filter(|(draft, _)| draft.profile.role == Role::Extra).count() > 1;
    let marked = drafts.into_iter().map(|(mut draft, mark)| {
        if let Stats::Firefly { sheet, .. } = &mut draft.stats {
            sheet.mob = (several && draft.profile.role == Role::Extra).then_some(mark);
        }
        draft
    });
    marked.collect()
}

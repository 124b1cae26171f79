//! The sheets of one import, gathered into one action.

use std::{collections::HashMap, mem::replace};

use super::{
    Error, Found, ImportKind, Result,
    markup::SourceLine,
    preview,
    setting::Setting,
    sheet::{SheetReader, Title},
    syntax::parse_name,
};
use crate::table::{Action, Id, Role, RuleSet, limits};

pub struct CastReader {
    pub rules: RuleSet,
    pub setting: Setting,
    pub kind: ImportKind,
    pub sheet: SheetReader,
    done: Vec<SheetReader>,
    pub left_out: Vec<String>,
}

impl CastReader {
    pub fn new(setting: Setting, kind: ImportKind) -> Self {
        let (rules, sheet) = (setting.rules, SheetReader::new(&setting));
        Self { rules, setting, kind, sheet, done: Vec::new(), left_out: Vec::new() }
    }

    /// Starts the next sheet, or names this one if it has no name or nothing on it.
    pub fn begin(&mut self, line: &SourceLine, name: &str, is_stated: bool) -> Result<()> {
        let rule = format!("a name has 1 to {} characters, and is not GM; change it", limits::NAME);
        let name =
            parse_name(name).filter(|it| !it.is("gm")).ok_or(Error::at(line.number, rule))?;
        let is_another = match &self.sheet.title {
            Some(old) => self.sheet.is_filled || old.is_stated,
            None => self.sheet.has_attributes() && !is_stated && line.heading != Some(1),
        };
        if is_another {
            self.end()?;
        }
        self.sheet.retitle(Title { name, line: line.clone(), is_stated });
        Ok(())
    }

    pub fn end(&mut self) -> Result<()> {
        if self.done.len() == limits::CHARACTERS {
            return Err(Error::past_limit(limits::CHARACTERS, "characters"));
        }
        self.done.push(replace(&mut self.sheet, SheetReader::new(&self.setting)));
        Ok(())
    }

    /// Ends the last sheet.
    pub fn close(mut self) -> Result<Self> {
        let is_named = self.sheet.title.as_ref().is_some_and(|it| it.is_stated);
        match self.done.last_mut() {
            // A last heading with nothing of a sheet under it.
            Some(last) if !self.sheet.is_filled && !is_named => last.absorb(&mut self.sheet),
            _ => self.end()?,
        }
        Ok(self)
    }

    pub fn has_sheet(&self) -> bool {
        self.done.iter().any(SheetReader::is_sheet)
    }

    /// Whether a sheet has an attribute, a skill or a label of any game's.
    pub fn names_a_game(&self) -> bool {
        self.done.iter().any(|it| it.evidence.any())
    }

    pub fn says_whose(&self) -> bool {
        self.done.iter().all(SheetReader::says_whose)
    }

    pub fn finish(self, fallback_name: &str) -> Result<Found> {
        self.done.iter().try_for_each(|it| it.check_game(self.rules).and(it.check()))?;
        if !self.has_sheet() {
            return Err(Error::new(format!(
                "Found no sheet: one has a name, then lines like \"{}\", outside any spoiler or \
                 secret part. If this is a roll table, import it as a table",
                self.rules.game().example_sheet(&self.setting.packs)
            )));
        }
        let (mut drafts, mut kept, mut mobs) = (Vec::new(), self.left_out, HashMap::new());
        let mut first_mob = None;
        for (place, mut sheet) in (0..).zip(self.done) {
            let mob = sheet.mob.take().map_or(place, |mob| *mobs.entry(mob).or_insert(place));
            // Extras added together are one mob unless their marks differ. The first needs none.
            let mark = first_mob.filter(|&it| it != mob).and(Some(Id(mob)));
            let draft = sheet.draft(self.kind, fallback_name, mark)?;
            first_mob = first_mob.or((draft.profile.role == Role::Extra).then_some(mob));
            let name = &draft.profile.name;
            sheet.kept.sort_by_key(|it| it.0);
            kept.extend(sheet.kept.iter().map(|(line, text)| match line {
                0 => format!("{name}: {text}"),
                _ => format!("{name}, line {line}: {text}"),
            }));
            drafts.extend(vec![draft; sheet.copies]);
        }

        Ok(Found {
            preview: preview::sheets(&drafts, &self.setting),
            action: Action::Add(drafts),
            kept,
        })
    }
}

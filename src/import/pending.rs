//! One sheet as it is being read, whichever the format: who it is, which part a line belongs to, and its notes.

use super::{
    Error, ImportKind, block, firefly,
    label::{Label, standard},
    markup::Line,
    signs::Signs,
    syntax::{self, excerpt, is_nothing, literal, words},
    xx24,
};
use crate::rules::{
    Draft, Name, Presence, Profile, Role, RuleSet, Status, Text, firefly::TraitKind::Attribute,
    limits,
};

pub struct Pending {
    pub title: Option<Title>,
    /// What the sheet says that it is.
    pub role: Option<Role>,
    /// Something on it has been understood.
    pub is_filled: bool,
    pub body: Body,
    profile: Profile,
    hidden: Option<bool>,
    pub copies: usize,
    signs: Signs,
    /// Lines of which something was understood.
    understood: usize,
    seen: Vec<Label>,
    /// The part that lines with no label belong to, and how deep its heading is set.
    section: Option<(Label, usize)>,
    notes: String,
    pub kept: Vec<(usize, String)>,
}

pub struct Title {
    pub name: Name,
    pub line: Line,
    /// It was given as a name, and so is not the title of a page.
    pub is_stated: bool,
    pub is_one_line: bool,
}

pub enum Body {
    Firefly(firefly::Reader),
    Xx24(xx24::Reader),
}

/// What a line belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Loose,
    /// Under a heading.
    Under(Label),
    /// After a label on the same line.
    After(Label),
}

/// What was left over from a line, or `None` if none of it was understood.
pub type Reading = Option<Vec<String>>;

impl Title {
    pub fn stated(line: &Line, name: &str) -> Result<Self, Error> {
        let name = syntax::name(name).ok_or(Error::BadName { line: line.number })?;
        Ok(Self { name, line: line.clone(), is_stated: true, is_one_line: false })
    }
}

impl Place {
    pub fn label(self) -> Option<Label> {
        match self {
            Self::Loose => None,
            Self::Under(label) | Self::After(label) => Some(label),
        }
    }
}

impl Pending {
    pub fn new(rules: RuleSet) -> Self {
        Self {
            title: None,
            role: None,
            is_filled: false,
            body: match rules {
                RuleSet::Firefly => Body::Firefly(Default::default()),
                RuleSet::Xx24 => Body::Xx24(Default::default()),
            },
            profile: Profile::new(Name::fixed("Unnamed"), Role::Player),
            hidden: None,
            copies: 1,
            signs: Signs::default(),
            understood: 0,
            seen: Vec::new(),
            section: None,
            notes: String::new(),
            kept: Vec::new(),
        }
    }

    /// Takes one line of this sheet. `ahead` are those that follow it.
    pub fn read(&mut self, line: &Line, ahead: &[Line]) {
        let reading = match Label::split(&line.text)
            .filter(|&(label, _, value)| self.is_label(line, label, value))
        {
            Some((label, written, value)) => self.labelled(line, label, written, value),
            None => self.unlabelled(line, ahead),
        };
        self.understood += usize::from(reading.is_some());
        match reading {
            Some(leftovers) => leftovers.iter().for_each(|text| self.keep(line.number, text)),
            None => self.keep(line.number, &line.raw),
        }
    }

    /// Puts what was not understood in the notes, to be reported. Line 0 is no line.
    pub fn keep(&mut self, line: usize, text: &str) {
        self.note(text);
        self.kept.push((line, excerpt(text)));
    }

    /// Takes what stands beside a name: "played by Sam", "ship", "x3".
    pub fn remark(&mut self, line: usize, remark: &str) {
        let played_by = remark
            .get(..10)
            .filter(|start| start.eq_ignore_ascii_case("played by "))
            .map(|_| &remark[10..]);
        let (label, value) =
            played_by.map_or((Label::Role, remark), |player| (Label::Player, player));
        let copies = remark.strip_prefix(['x', '×']).and_then(|count| count.trim().parse().ok());
        if let Some(copies) = copies.filter(|copies| (1..=limits::MOB).contains(copies)) {
            self.copies = copies;
        } else if !remark.is_empty() && self.state(label, value).is_none() {
            self.keep(line, remark);
        }
    }

    pub fn has(&self, label: Label) -> bool {
        self.seen.contains(&label)
    }

    /// Whether this is more than a page of other things with a die here and there, as a roll table is.
    pub fn is_sheet(&self) -> bool {
        let is_labelled =
            self.seen.iter().any(|&label| !label.is_of_profile() && self.knows(label));
        let is_labelled = is_labelled || self.role.is_some() || self.profile.player.is_some();
        self.is_filled && (is_labelled || self.signs.any() || self.kept.len() < 3 * self.understood)
    }

    pub fn has_attributes(&self) -> bool {
        matches!(&self.body, Body::Firefly(reader) if reader.sheet.of_kind(Attribute).count() >= 3)
    }

    pub fn has_traits(&self) -> bool {
        matches!(&self.body, Body::Firefly(reader) if !reader.sheet.traits.is_empty() || reader.sheet.die.is_some())
    }

    pub fn leave_section(&mut self) {
        self.section = None;
    }

    /// Stops as soon as the sheet is past a limit.
    pub fn check(&self) -> Result<(), Error> {
        let longest = match &self.body {
            Body::Firefly(reader) => reader.longest_list(),
            Body::Xx24(reader) => reader.longest_list(),
        };
        if longest > limits::LIST {
            return Err(Error::TooMany {
                what: "entries in one list of a sheet",
                most: limits::LIST,
            });
        }
        match self.notes.len() > limits::TEXT && self.notes.trim().chars().count() > limits::TEXT {
            true => Err(Error::NotesTooLong { whose: self.whose() }),
            false => Ok(()),
        }
    }

    /// In a list, "tools" is an item and "ImportKind" a distinction, unless it is set as a heading would be.
    fn is_label(&self, line: &Line, label: Label, value: &str) -> bool {
        let is_bare = value.is_empty() && !line.text.ends_with(':') && line.heading.is_none();
        let Some((section, depth)) = self.section.filter(|_| is_bare && !label.is_subordinate())
        else {
            return true;
        };
        let is_item =
            label == section || label.is_of_profile() || line.text.starts_with(char::is_lowercase);
        let is_plain = label.game().is_some()
            || label == Label::Skills
            || line.text.eq_ignore_ascii_case("gear");
        !(line.bullet && line.depth > depth) && (line.apart || is_plain || !is_item)
    }

    fn labelled(&mut self, line: &Line, label: Label, written: &str, value: &str) -> Reading {
        self.seen.extend((!self.has(label)).then_some(label));
        self.signs.see_label(label);
        let is_known = self.knows(label);
        let is_nested =
            label.is_subordinate() || self.section.is_some_and(|(_, depth)| line.depth > depth);
        if value.is_empty() || value.ends_with(',') {
            let goes_on =
                label == Label::Triggers && self.section.is_some() && line.heading.is_none();
            if let Body::Firefly(reader) = &mut self.body
                && !label.is_subordinate()
                && line.depth <= 1
            {
                reader.turn_page();
            }
            if !goes_on {
                self.section = Some((if is_known { label } else { Label::Aside }, line.depth));
            }
        } else if !is_nested {
            self.section = None;
        }
        match (&mut self.body, value) {
            (_, "") => is_known.then(Vec::new),
            (Body::Xx24(reader), _) if reader.is_function(written, self.role) => {
                self.is_filled = true;
                reader.function(written, value)
            }
            _ => self.take(Place::After(label), line, value, &[]),
        }
    }

    fn unlabelled(&mut self, line: &Line, ahead: &[Line]) -> Reading {
        let first = block::rated(&line.text);
        let is_standard =
            first.as_ref().is_some_and(|entry| standard(entry.written_name).is_some());
        let section = self.section.map(|(label, _)| label);
        let lists_headings = matches!(section, Some(Label::Distinctions | Label::Signatures));
        let is_heading = line.heading.is_some() || (line.text.ends_with(':') && !line.bullet);
        if is_standard && matches!(section, Some(Label::Aside | Label::Notes)) {
            self.section = None;
        } else if is_heading && first.is_none() && !lists_headings {
            // An unknown heading: unless a distinction's lines follow, what is under it is not for the sheet.
            let reading = self.take(Place::Loose, line, &line.text, ahead);
            self.section =
                (reading.is_none() && self.is_filled).then_some((Label::Aside, line.depth));
            return reading;
        }
        self.take(
            self.section.map_or(Place::Loose, |(label, _)| Place::Under(label)),
            line,
            &line.text,
            ahead,
        )
    }

    fn take(&mut self, place: Place, line: &Line, text: &str, ahead: &[Line]) -> Reading {
        self.signs.see_traits(text, self.has(Label::Skills));
        let reading = match (place, &mut self.body) {
            (Place::After(Label::Notes), _) => return Some(self.noted(&literal(text))),
            (Place::Under(Label::Notes), _) => return Some(self.noted(&line.raw)),
            (Place::Under(Label::Aside) | Place::After(Label::Aside), _) => return None,
            (Place::Under(label) | Place::After(label), _) if label.is_of_profile() => {
                self.section = None;
                self.state(label, text).map(|()| Vec::new())
            }
            (Place::After(label), _) if is_nothing(text) && !label.is_free_text() => {
                return Some(Vec::new());
            }
            (Place::Under(_), _) if is_nothing(text) => return Some(Vec::new()),
            (_, Body::Firefly(reader)) => reader.read(place, line, text, ahead),
            (_, Body::Xx24(reader)) => reader.read(place, line, text, self.role),
        };
        // Front matter may name a game or a status on a page that has no sheet.
        self.is_filled |=
            reading.is_some() && !matches!(place.label(), Some(Label::Game | Label::Status));
        reading
    }

    fn knows(&self, label: Label) -> bool {
        label.is_of_profile()
            || label == Label::Notes
            || match self.body {
                Body::Firefly(_) => firefly::Reader::knows(label),
                Body::Xx24(_) => xx24::Reader::knows(label),
            }
    }

    /// Takes a fact that both games' sheets have.
    fn state(&mut self, label: Label, value: &str) -> Option<()> {
        let profile = &mut self.profile;
        match (label, &*words(value).join(" ")) {
            (Label::Player | Label::Alias, _) if is_nothing(value) => {}
            (Label::Player, _) if profile.player.is_none() => {
                profile.player = Some(syntax::name(value)?)
            }
            (Label::Alias, _) if profile.alias.is_none() => {
                profile.alias = Some(syntax::name(value)?)
            }
            (Label::Game, "firefly" | "firefly rpg") => self.signs.stated = Some(RuleSet::Firefly),
            (Label::Game, "2400" | "24xx") => self.signs.stated = Some(RuleSet::Xx24),
            (Label::Role, said) => self.role = Some(role(said)?),
            (Label::Hidden, "yes" | "true") => self.hidden = Some(true),
            (Label::Hidden, "no" | "false") => self.hidden = Some(false),
            (Label::Status, "active" | "alive") => profile.status = Status::Active,
            (Label::Status, "taken out" | "out") => profile.status = Status::TakenOut,
            (Label::Status, "dead" | "deceased") => profile.status = Status::Dead,
            (Label::Status | Label::Presence, "here") => profile.presence = Presence::Here,
            (Label::Status | Label::Presence, "away") => profile.presence = Presence::Away,
            (Label::Status | Label::Presence, "retired") => profile.presence = Presence::Retired,
            (Label::Status | Label::Presence, "offstage") => profile.presence = Presence::Offstage,
            _ => return None,
        }
        Some(())
    }

    pub fn check_game(&self, campaign: RuleSet) -> Result<(), Error> {
        let other = self.signs.game().filter(|&sheet| sheet != campaign);
        other.map_or(Ok(()), |sheet| Err(Error::OtherGame { whose: self.whose(), sheet, campaign }))
    }

    fn note(&mut self, text: &str) {
        self.notes += text;
        self.notes.push('\n');
    }

    fn noted(&mut self, text: &str) -> Vec<String> {
        self.note(text);
        Vec::new()
    }

    pub fn retitle(&mut self, title: Title) {
        self.demote_title();
        (self.title, self.section) = (Some(title), None);
    }

    /// Takes the notes of what turned out to be no sheet.
    pub fn absorb(&mut self, other: &mut Self) {
        other.demote_title();
        self.notes += &other.notes;
        self.kept.append(&mut other.kept);
    }

    /// What seemed to be a name was only a heading.
    fn demote_title(&mut self) {
        if let Some(Title { line, .. }) = self.title.take() {
            self.notes.insert_str(0, &format!("{}\n", line.raw));
            self.kept.insert(0, (line.number, excerpt(&line.raw)));
        }
    }

    fn whose(&self) -> String {
        self.title
            .as_ref()
            .map_or("That sheet".to_owned(), |title| format!("The sheet of {}", title.name))
    }

    pub fn mob(&self) -> Option<Name> {
        if let Body::Firefly(reader) = &self.body { reader.mob.clone() } else { None }
    }

    pub fn draft(&mut self, kind: ImportKind, fallback_name: &str) -> Result<Draft, Error> {
        let name = match &self.title {
            Some(title) if title.name.is("gm") => {
                return Err(Error::BadName { line: title.line.number });
            }
            Some(title) => title.name.clone(),
            None => Name::new(fallback_name)
                .ok()
                .filter(|it| !it.is("gm"))
                .unwrap_or(self.profile.name.clone()),
        };
        let seems = match &self.body {
            Body::Firefly(reader) => reader.role(kind),
            Body::Xx24(reader) => reader.role(),
        };
        let role = match (self.role.unwrap_or(seems), kind, &self.body) {
            (Role::Minor | Role::Extra, _, Body::Xx24(_)) | (Role::Player, ImportKind::Npc, _) => {
                Role::Major
            }
            (Role::Ship, ImportKind::Npc, _) => Role::GmShip,
            (role, ..) => role,
        };
        // On a player's sheet an alias is a nickname.
        if let Some(alias) = self.profile.alias.take_if(|_| role.is_open() && self.role.is_none()) {
            self.keep(0, &format!("Alias: {alias}"));
            self.check()?;
        }
        let stats = match &self.body {
            Body::Firefly(reader) => reader.stats(&name, role, self.has(Label::Role)),
            Body::Xx24(reader) => reader.stats(role, self.has(Label::Functions)),
        };
        let presence = match self.profile.presence {
            Presence::Away | Presence::Retired if role != Role::Player => Presence::Offstage,
            Presence::Offstage if role == Role::Player => Presence::Away,
            presence => presence,
        };
        let hidden =
            !role.is_open() && self.hidden.unwrap_or(Profile::new(name.clone(), role).hidden);
        let notes = Text::new(&self.notes).ok();
        Ok(Draft {
            profile: Profile { name, role, presence, hidden, notes, ..self.profile.clone() },
            stats,
        })
    }
}

fn role(said: &str) -> Option<Role> {
    Some(match said {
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

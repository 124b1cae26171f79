//! One sheet as it is being read: who it is, which field a line belongs to, and its notes.

mod profile;

pub use profile::copies;

use super::{
    Error, ImportKind, Result, counters,
    evidence::Evidence,
    field::Field::{self, *},
    list::{ALL_READ, Layout, Leftovers, ListItem, items, rated, read_each},
    markup::{BOLD, SourceLine},
    setting::Setting,
    stats::{self, Passage},
    syntax::{die, is_nothing, literal, number, split_head, starts_small, words},
    vocabulary::Vocabulary,
};
use crate::table::{
    CounterDraft, Name, Packs, Profile, Role, RuleSet, excerpt, fold, limits,
    prose::{is_secret_label, mentions_secret},
};

pub struct SheetReader {
    pub title: Option<Title>,
    pub is_filled: bool,
    /// Its name and its traits shared a line.
    pub is_one_line: bool,
    /// What follows is someone else's, whose name was missed, and goes to the notes.
    is_closed: bool,
    pub copies: usize,
    /// What the extras of one mob have in common.
    pub mob: Option<Name>,
    pub evidence: Evidence,
    pub vocabulary: Vocabulary,
    pub kept: Vec<(usize, String)>,
    stats: Box<dyn stats::StatsReader>,
    profile: Profile,
    packs: Packs,
    counters: Vec<CounterDraft>,
    stated_role: Option<Role>,
    /// The player was read from the line under a blank "Player:", which may be about anything.
    is_player_a_guess: bool,
    hidden: Option<bool>,
    /// Lines of which something was understood.
    understood: usize,
    seen: Vec<Field>,
    /// The field of lines that name none, and the line that opened it.
    pub section: Option<(Field, SourceLine)>,
    /// The heading or label of a part that is for the GM alone.
    secret: Option<SourceLine>,
    notes: String,
}

pub struct Title {
    pub name: Name,
    pub line: SourceLine,
    /// It was given as a name, and so is not the title of a page.
    pub is_stated: bool,
}

impl SheetReader {
    pub fn new(setting: &Setting) -> Self {
        Self {
            title: None,
            stated_role: None,
            is_filled: false,
            is_one_line: false,
            is_closed: false,
            mob: None,
            stats: setting.rules.game().reader(setting),
            profile: Profile::new(Name::fixed("Unnamed"), Role::Player),
            packs: setting.packs.clone(),
            counters: Vec::new(),
            is_player_a_guess: false,
            hidden: None,
            copies: 1,
            evidence: Default::default(),
            vocabulary: setting.vocabulary(),
            understood: 0,
            seen: Vec::new(),
            section: None,
            secret: None,
            notes: String::new(),
            kept: Vec::new(),
        }
    }

    pub fn read(&mut self, line: &SourceLine, ahead: &[SourceLine]) {
        let (passage, attributes) = (
            Passage {
                field: None,
                is_inline: false,
                is_single: false,
                line,
                text: &line.text,
                ahead,
                role: self.stated_role,
            },
            self.evidence.attributes,
        );
        let leftovers = match self.vocabulary.split(&line.text) {
            _ if self.is_closed => None,
            _ if let Some(field) =
                split_head(&line.text).and_then(|it| self.field_of_packs(it.0)) =>
            {
                self.take(Passage { field: Some(field), is_inline: true, ..passage })
            }
            Some((field, head, text)) if self.is_field(line, field, text) => self.labelled(
                field,
                head,
                Passage { field: Some(field), is_inline: true, text, ..passage },
            ),
            _ => self.unlabelled(passage),
        };
        self.understood += usize::from(leftovers.is_some());
        let leftovers = leftovers.unwrap_or(vec![line.raw.clone()]);
        leftovers.iter().for_each(|text| self.keep(line.number, text));
        self.is_closed |= attributes >= self.vocabulary.attribute_count()
            && self.evidence.attributes > attributes + 1
            && !leftovers.is_empty();
    }

    /// Whether this line opens or is in a part for the GM alone. Under a heading that runs to the
    /// next of its rank, and under a label to the end of the paragraph.
    pub fn is_secret(&mut self, line: &SourceLine, kind: ImportKind) -> bool {
        self.secret.take_if(|opener| match opener.heading {
            Some(rank) => line.heading.is_some_and(|it| it <= rank),
            None if opener.bullet => line.depth <= opener.depth,
            None => line.heading.is_some() || line.apart && line.number > opener.number + 2,
        });
        let opens = is_secret_label(&line.text)
            || line.text.starts_with("[!") && mentions_secret(&line.text);
        // Above a sheet of the GM's, it is about all of it.
        if opens && (self.is_filled || kind != ImportKind::Npc) {
            self.secret.get_or_insert_with(|| line.clone());
        }
        self.secret.is_some()
    }

    /// Puts what was not understood in the notes, to be reported. Line 0 is no line.
    pub fn keep(&mut self, line: usize, text: &str) {
        self.noted(text);
        self.doubt(line, text);
    }

    /// Reports something that the notes need not have.
    pub fn doubt(&mut self, line: usize, text: &str) {
        self.kept.push((line, excerpt(text)));
    }

    pub fn has(&self, field: Field) -> bool {
        self.seen.contains(&field)
    }

    /// Whether this is more than a page with a die here and there, as a roll table is.
    pub fn is_sheet(&self) -> bool {
        let is_labelled = self.seen.iter().any(|&it| it == Notes || self.stats.knows(it));
        let is_someone =
            self.stated_role.is_some() || self.profile.player.is_some() || self.evidence.any();
        self.is_filled && (is_labelled || is_someone || self.kept.len() < 3 * self.understood)
    }

    pub fn has_attributes(&self) -> bool {
        self.evidence.attributes >= self.vocabulary.attribute_count()
    }

    /// Whether a list is open in which any name may stand.
    pub fn lists_names(&self) -> bool {
        !matches!(
            self.section,
            None | Some((Attributes | Skills | ListedSet(_) | Stress | Trauma, _))
        )
    }

    pub fn check(&self) -> Result<()> {
        if self.stats.longest_list().max(self.counters.len()) > limits::LIST {
            return Err(Error::past_limit(limits::LIST, "entries in one list of a sheet"));
        }
        if self.notes.trim().chars().count() > limits::TEXT {
            return Err(Error::new(format!(
                "{} has more than the {} characters that notes can hold; cut what is not the sheet",
                self.whose(),
                limits::TEXT
            )));
        }
        Ok(())
    }

    /// In a list, "tools" is an item and "Kind" a distinction, unless it is set as a heading.
    fn is_field(&self, line: &SourceLine, field: Field, value: &str) -> bool {
        let is_bare = value.is_empty() && !line.text.ends_with(':') && line.heading.is_none();
        let Some((section, opener)) = &self.section else { return true };
        let is_item = field == *section || field.is_of_profile() || starts_small(&line.text);
        let is_plain = field.is_a_games_own()
            || field.is_set()
            || field == Skills
            || fold(&line.text) == "gear";
        !is_bare
            || field.is_subordinate()
            || !(line.bullet && line.depth > opener.depth) && (line.apart || is_plain || !is_item)
    }

    fn labelled(&mut self, field: Field, head: &str, passage: Passage) -> Leftovers {
        let Passage { line, text, .. } = passage;
        self.seen.extend((!self.has(field)).then_some(field));
        self.evidence.see_label(head);
        let is_known = self.knows(field);
        if text.is_empty() || text.ends_with(',') {
            // Rules that are set apart from a pack's set are not those of its last trait.
            let is_apart = |(field, opener): &mut (Field, SourceLine)| {
                field.is_set()
                    && match (opener.heading, line.heading) {
                        (Some(set), Some(rules)) => rules <= set,
                        (Some(_), None) => false,
                        (None, _) => line.apart && !line.bullet,
                    }
            };
            let ends_set = field == Triggers && self.section.take_if(is_apart).is_some();
            if ends_set || !field.is_subordinate() && line.depth <= 1 {
                self.stats.begin_section();
            }
            if field != Triggers || self.section.is_none() || line.heading.is_some() {
                self.section = Some((if is_known { field } else { Aside }, line.clone()));
            }
        } else {
            self.section.take_if(|it| !field.is_subordinate() && line.depth <= it.1.depth);
        }
        let is_single = head.rsplit([' ', '#']).next().and_then(number).is_some();
        let passage = Passage { is_single, ..passage };
        // "Signature asset (d8): Vera".
        match words(head).iter().find_map(|it| die(it)) {
            die if text.is_empty() => (is_known && die.is_none()).then(Vec::new),
            Some(die) if !is_nothing(text) => {
                self.take(Passage { text: &format!("{die}: {text}"), ..passage })
            }
            _ => self.take(passage),
        }
    }

    fn unlabelled(&mut self, passage: Passage) -> Leftovers {
        let (line, first) = (passage.line, rated(passage.text));
        let is_heading = line.heading.is_some() || (line.text.ends_with(':') && !line.bullet);
        // Under a field that was left blank, the sheet goes on.
        self.section.take_if(|(field, _)| field.is_of_profile() && (first.is_some() || is_heading));
        match &self.section {
            Some((Aside | Notes, _))
                if first.as_ref().is_some_and(|it| self.vocabulary.is_standard(it.head)) =>
            {
                self.section = None
            }
            Some((Distinctions | Signatures | NamedSet(_), it))
                if !line.outranks(it.heading.or(Some(BOLD))) => {}
            // Unless a distinction's lines follow, what is under it is not for the sheet.
            _ if is_heading && first.is_none() => {
                let leftovers = self.take(passage);
                self.section =
                    (leftovers.is_none() && self.is_filled).then(|| (Aside, line.clone()));
                if self.section.is_some() && mentions_secret(&line.text) {
                    self.secret = Some(line.clone());
                }
                return leftovers;
            }
            _ => {}
        }
        self.take(Passage { field: self.section.as_ref().map(|it| it.0), ..passage })
    }

    fn take(&mut self, passage: Passage) -> Leftovers {
        let Passage { field, is_inline, line, text, .. } = passage;
        let leftovers = match field {
            Some(Notes) if is_inline => return self.noted(&literal(text)),
            Some(Notes) => return self.noted(&line.raw),
            Some(Aside) => return None,
            Some(Abilities) if !self.knows(Abilities) => return None,
            Some(field) if field.is_of_profile() || field == Mob => {
                self.section = None;
                self.is_player_a_guess |= field == Player && !is_inline;
                self.state(field, text).and(ALL_READ)
            }
            Some(field) if is_nothing(text) && !matches!(field, Behaviour | Quirk) => {
                return ALL_READ;
            }
            Some(Counters) => read_each(&items(text, Layout::List, false)?, |it| self.counter(it)),
            _ => {
                if !matches!(field, Some(Abilities | Stress | Trauma)) {
                    self.evidence.see_traits(text, self.has(Skills), &self.vocabulary);
                }
                self.stats.read(passage)
            }
        };
        // Front matter may name a game or a status on a page that has no sheet.
        self.is_filled |= leftovers.is_some() && !matches!(field, Some(GameState | Field::Status));
        leftovers
    }

    fn counter(&mut self, item: &ListItem) -> Leftovers {
        let new = counters::read(item, &self.packs)?;
        self.counters.iter().all(|it| !it.name.is(&new.name)).then_some(())?;
        self.counters.push(new);
        ALL_READ
    }

    /// What a label such as "Debt" or "Dread" is, if the packs give every character one.
    pub fn field_of_packs(&self, label: &str) -> Option<Field> {
        let die = self.packs.die(label).map(|_| PackDice);
        die.or_else(|| self.packs.own_counter(label).map(|_| Counters))
    }

    pub fn knows(&self, field: Field) -> bool {
        field.is_of_profile() || matches!(field, Notes | Counters) || self.stats.knows(field)
    }

    pub fn check_game(&self, campaign: RuleSet) -> Result<()> {
        let Some(game) = self.evidence.other_game(campaign) else { return Ok(()) };
        let (whose, game, campaign) = (self.whose(), game.title(), campaign.title());
        Err(Error::new(format!(
            "{whose} is for {game}, and this campaign plays {campaign}; import it into a {game} one"
        )))
    }

    fn noted(&mut self, text: &str) -> Leftovers {
        self.notes.extend([text, "\n"]);
        ALL_READ
    }

    pub fn retitle(&mut self, title: Title) {
        self.demote_title();
        (self.title, self.section, self.is_closed) = (Some(title), None, false);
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
            self.doubt(line.number, &line.raw);
        }
    }

    fn whose(&self) -> String {
        self.title.as_ref().map_or("That sheet".into(), |it| format!("The sheet of {}", it.name))
    }
}

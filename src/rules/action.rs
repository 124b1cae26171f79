//! Everything that can be done to a campaign. Keys, menus, commands and imports all end as one of these.

use super::{
    Boundary, Campaign, Faces, Game, HouseRule, Id, Name, PlannedTrait, Presence, Profile, Refusal, Role, Rule,
    RuleSet, Run, Stats, Status, Text, firefly, roster, secrets, story, tables, tools, xx24,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// New characters, whether typed, copied or imported.
    Add(Vec<Draft>),
    Remove(Id),
    Rename(Id, Name),
    Recast(Id, Role),
    Player(Id, Name),
    Presence(Id, Presence),
    Status(Id, Status),
    Alias(Id, Option<Name>),
    Notes(Id, Option<Text>),
    /// A random, legal player character, for this player if one is named.
    RollUp(Option<Name>),
    /// A random opponent.
    Opponent,

    Episode(Name),
    Session,
    Scene(Name),
    Retitle(Heading, Name),
    NextTime(Option<Text>),
    Settle,
    Plan(Name),
    Prep(Id, Prep),
    Start(Id),

    /// Hides or reveals a character, or anything with a [`super::Mark`].
    Hide(Id, bool),
    /// Rewords a note in the log, or with `None` strikes any marked line.
    Amend(Id, Option<Text>),

    Note {
        text: Text,
        secret: bool,
    },
    Ruling(Text),
    Review(Id, Review),
    Roll {
        sides: Vec<u16>,
        faces: Faces,
        secret: bool,
    },
    Luck {
        faces: Faces,
        secret: bool,
    },
    Draw {
        table: Name,
        faces: Faces,
        secret: bool,
    },
    /// Finds a job; in 2400 a character may pay to look again.
    Job {
        payer: Option<Id>,
        faces: Faces,
    },
    Tables(Vec<(Name, Vec<tables::Row>)>),
    Clock {
        name: Name,
        segments: u16,
        secret: bool,
    },
    Tick(Id, i32),
    /// Removes a clock, scene trait, roll table or prepared scene.
    Clear(Id),
    /// Renames one.
    Relabel(Id, Name),
    Pause(bool),
    Forward(Option<Text>),
    /// Puts a subject on a safety list, or with `None` takes it off both.
    Boundary(Name, Option<Boundary>),
    Spotlight(Id),
    OptOut(Id, bool),
    HouseRule(HouseRule, bool),

    Firefly(firefly::Action),
    Xx24(xx24::Action),
}

/// A character that has no id yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub profile: Profile,
    pub stats: Stats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    By(i64),
    To(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Campaign,
    Episode,
    Scene,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Review {
    Keep,
    Reword(Text),
    Drop,
}

/// One change to a prepared scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Prep {
    Trait(PlannedTrait),
    Cast(Id),
    /// Characters made for the scene, who wait unseen until it starts.
    New(Vec<Draft>),
    Note(Text),
    DropTrait(Name),
    DropCast(Id),
    DropNotes,
}

impl Draft {
    pub fn new(name: Name, role: Role, rules: RuleSet) -> Self {
        Self { profile: Profile::new(name, role), stats: Stats::new(rules, role) }
    }

    /// The same sheet, with a fresh standing. Players have not met it, even if they know the original.
    pub fn copy_of(original: &super::Character) -> Self {
        let hidden = original.profile.hidden || Profile::new(original.name().clone(), original.role()).hidden;
        let profile = Profile { status: Status::Active, presence: Presence::Here, hidden, ..original.profile.clone() };
        let mut stats = Stats::new(original.stats.rules(), profile.role);
        match &mut stats {
            Stats::Firefly { sheet, .. } => sheet.clone_from(firefly::sheet(original)),
            Stats::Xx24 { sheet, .. } => sheet.clone_from(xx24::sheet(original)),
        }
        Self { profile, stats }
    }
}

impl Amount {
    /// The new number, or the refusal `short` if it would be negative.
    pub(super) fn applied(self, now: u32, most: u32, what: &'static str, short: Refusal) -> Rule<u32> {
        let wanted = match self {
            Self::By(change) => i64::from(now).saturating_add(change),
            Self::To(number) => number,
        };
        match u32::try_from(wanted) {
            Ok(number) if number <= most => Ok(number),
            _ if wanted < 0 => Err(short),
            _ => Err(Refusal::Limit { what, most: most as usize }),
        }
    }
}

impl Action {
    pub(super) fn play(self, campaign: &mut Campaign, run: &mut Run<'_>) -> Rule {
        match self {
            Self::Add(drafts) => roster::add(campaign, run, drafts).map(drop),
            Self::Remove(who) => roster::remove(campaign, run, who),
            Self::Rename(who, name) => roster::rename(campaign, run, who, name),
            Self::Recast(who, role) => roster::recast(campaign, run, who, role),
            Self::Player(who, player) => roster::seat(campaign, run, who, player),
            Self::Presence(who, presence) => roster::set_presence(campaign, run, who, presence),
            Self::Status(who, status) => roster::set_status(campaign, run, who, status),
            Self::Alias(who, alias) => roster::alias(campaign, run, who, alias),
            Self::Notes(who, notes) => roster::annotate(campaign, run, who, notes),
            Self::RollUp(player) => roster::roll_up(campaign, run, player),
            Self::Opponent => roster::opponent(campaign, run),
            Self::Episode(title) => story::episode(campaign, run, title),
            Self::Session => story::session(campaign, run),
            Self::Scene(title) => story::scene(campaign, run, title),
            Self::Retitle(heading, title) => story::retitle(campaign, run, heading, title),
            Self::NextTime(text) => story::next_time(campaign, run, text),
            Self::Settle => match campaign.table(run) {
                Table::Firefly(mut play) => play.settle(),
                Table::Xx24(mut play) => play.settle(),
            },
            Self::Plan(title) => story::plan(campaign, run, title),
            Self::Prep(plan, prep) => story::prep(campaign, run, plan, prep),
            Self::Start(plan) => story::start(campaign, run, plan),
            Self::Hide(subject, hidden) => secrets::hide(campaign, run, subject, hidden),
            Self::Amend(subject, text) => secrets::amend(campaign, run, subject, text),
            Self::Note { text, secret } => tools::note(run, text, secret),
            Self::Ruling(text) => tools::ruling(campaign, run, text),
            Self::Review(ruling, review) => tools::review(campaign, run, ruling, review),
            Self::Roll { sides, faces, secret } => tools::roll(run, &sides, faces, secret),
            Self::Luck { faces, secret } => tools::luck(run, faces, secret),
            Self::Draw { table, faces, secret } => tables::draw(campaign, run, &table, faces, secret),
            Self::Job { payer, faces } => tables::job(campaign, run, payer, faces),
            Self::Tables(new) => tables::keep(campaign, run, new),
            Self::Clock { name, segments, secret } => tools::clock(campaign, run, name, segments, secret),
            Self::Tick(clock, by) => tools::tick(campaign, run, clock, by),
            Self::Clear(id) => tools::clear(campaign, run, id),
            Self::Relabel(id, name) => tools::relabel(campaign, run, id, name),
            Self::Pause(paused) => tools::pause(campaign, run, paused),
            Self::Forward(text) => tools::forward(run, text),
            Self::Boundary(subject, list) => tools::boundary(campaign, run, subject, list),
            Self::Spotlight(who) => tools::spotlight(campaign, run, who),
            Self::OptOut(who, out) => tools::opt_out(campaign, run, who, out),
            Self::HouseRule(rule, on) => tools::house_rule(campaign, run, rule, on),
            Self::Firefly(action) => {
                if let firefly::Action::SceneTrait { name, secret: true, .. } = &action {
                    secrets::veil_scene_trait(campaign, name);
                }
                match campaign.table(run) {
                    Table::Firefly(mut play) => play.act(action),
                    Table::Xx24(_) => Err(Refusal::OtherGame),
                }
            }
            Self::Xx24(action) => match campaign.table(run) {
                Table::Xx24(mut play) => play.act(action),
                Table::Firefly(_) => Err(Refusal::OtherGame),
            },
        }
    }
}

/// The campaign's game, ready to be played.
pub(super) enum Table<'a, 'r> {
    Firefly(firefly::Play<'a, 'r>),
    Xx24(xx24::Play<'a, 'r>),
}

impl Campaign {
    pub(super) fn table<'a, 'r>(&'a mut self, run: &'a mut Run<'r>) -> Table<'a, 'r> {
        let (cast, house) = (&mut self.characters, &self.house_rules);
        match &mut self.game {
            Game::Firefly(table) => Table::Firefly(firefly::Play { table, cast, house, run }),
            Game::Xx24(table) => Table::Xx24(xx24::Play { table, cast, house, run }),
        }
    }
}

impl From<firefly::Action> for Action {
    fn from(action: firefly::Action) -> Self {
        Self::Firefly(action)
    }
}

impl From<xx24::Action> for Action {
    fn from(action: xx24::Action) -> Self {
        Self::Xx24(action)
    }
}

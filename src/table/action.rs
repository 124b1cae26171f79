//! Everything that can be done to a campaign. Keys, menus, commands and imports all end as one of
//! these.

use super::{
    Attachment, Boundary, Campaign, Destination, Draft, Faces, GameAction, Heading, HouseRule, Id,
    Name, PackInUse, Packs, PageDraft, Place, Prep, Prepared, Presence, Result, Review, Role,
    Status, Text, Transaction, pack, pages, pictures, plans, prepared, roster, scenes, seat,
    secrets, story, tables, tools,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Several in order, as one: all are done or none is, and one undo takes them back.
    All(Vec<Action>),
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
    /// Changes the live scene, prepared or not.
    Jot(Prep),
    /// Ticks one of the live scene's clues, or unticks it.
    Find(Text, bool),
    Split(Destination, Vec<Id>),
    /// Goes to a waiting scene, or with `None` to the one that has waited longest.
    Cut(Option<Id>),
    Move(Id, Place),
    Wrap,
    Page(PageDraft),
    /// Puts a page in a section of the notebook.
    File(Id, Option<Name>),
    /// Puts a page on the players' screen, or with `None` takes it down.
    Handout(Option<Id>),
    /// Gives a picture to a page, a prepared scene or, with no id, the live scene. Or takes it off.
    Picture(Option<Id>, Option<Attachment>),
    Prepared(Box<Prepared>),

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
        /// Added to their sum.
        bonus: i32,
        faces: Faces,
        secret: bool,
    },
    Luck {
        /// What is tested.
        about: Option<Name>,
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
    Tables(Vec<tables::NewTable>),
    Clock {
        name: Name,
        segments: u16,
        secret: bool,
    },
    Tick(Id, i32),
    Count(super::Count),
    /// Removes a clock, counter, scene trait, roll table, page or prepared scene.
    Clear(Id),
    /// Renames one.
    RenameThing(Id, Name),
    Pause(bool),
    Forward(Option<Text>),
    /// Puts a subject on a safety list, or with `None` takes it off both.
    Boundary(Name, Option<Boundary>),
    /// Says in the log that a player has rolled real dice, and typed their faces.
    RealDice(Id),
    Spotlight(Id),
    OptOut(Id, bool),
    HouseRule(HouseRule, bool),
    /// Adds a pack, or updates the one of its name.
    AddPack(PackInUse),
    DropPack(Name),
    /// Uses these packs and no others.
    Restack(Packs),

    Game(GameAction),
}

impl Action {
    pub fn hide_all(subjects: Vec<Id>, hidden: bool) -> Self {
        Self::All(subjects.into_iter().map(|id| Self::Hide(id, hidden)).collect())
    }

    pub(super) fn play(self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        match self {
            Self::All(actions) => actions.into_iter().try_for_each(|it| it.play(campaign, tx)),
            Self::Add(drafts) => roster::add(campaign, tx, drafts).map(drop),
            Self::Remove(who) => roster::remove(campaign, tx, who),
            Self::Rename(who, name) => roster::rename(campaign, tx, who, name),
            Self::Recast(who, role) => roster::recast(campaign, tx, who, role),
            Self::Player(who, player) => roster::assign_player(campaign, tx, who, player),
            Self::Presence(who, presence) => roster::set_presence(campaign, tx, who, presence),
            Self::Status(who, status) => roster::set_status(campaign, tx, who, status),
            Self::Alias(who, alias) => roster::alias(campaign, tx, who, alias),
            Self::Notes(who, notes) => roster::annotate(campaign, tx, who, notes),
            Self::RollUp(player) => roster::roll_up(campaign, tx, player),
            Self::Opponent => roster::opponent(campaign, tx),
            Self::Episode(title) => story::episode(campaign, tx, title),
            Self::Session => story::session(campaign, tx),
            Self::Scene(title) => scenes::begin(campaign, tx, title),
            Self::Retitle(heading, title) => story::retitle(campaign, tx, heading, title),
            Self::NextTime(text) => story::next_time(campaign, tx, text),
            Self::Settle => campaign.rules().game().settle(campaign, tx),
            Self::Plan(title) => plans::plan(campaign, tx, title),
            Self::Prep(plan, prep) => plans::prep(campaign, tx, plan, prep),
            Self::Start(plan) => plans::start(campaign, tx, plan),
            Self::Jot(prep) => plans::jot(campaign, tx, prep),
            Self::Find(clue, is_found) => plans::find(campaign, tx, &clue, is_found),
            Self::Split(to, movers) => scenes::split(campaign, tx, to, &movers),
            Self::Cut(to) => scenes::cut(campaign, tx, to),
            Self::Move(who, to) => scenes::send(campaign, tx, who, to),
            Self::Wrap => story::wrap(campaign, tx),
            Self::Page(page) => pages::write(campaign, tx, page),
            Self::File(page, section) => pages::file(campaign, tx, page, section),
            Self::Handout(page) => pages::hand_out(campaign, tx, page),
            Self::Picture(owner, picture) => pictures::attach(campaign, tx, owner, picture),
            Self::Prepared(prep) => prepared::take_in(campaign, tx, *prep),
            Self::Hide(page, hidden) if campaign.pages.get(page).is_some() => {
                pages::hide(campaign, tx, page, hidden)
            }
            Self::Hide(subject, hidden) => secrets::hide(campaign, tx, subject, hidden),
            Self::Amend(subject, text) => secrets::amend(campaign, tx, subject, text),
            Self::Note { text, secret } => tools::note(tx, text, secret),
            Self::Ruling(text) => tools::ruling(campaign, tx, text),
            Self::Review(ruling, review) => tools::review(campaign, tx, ruling, review),
            Self::Roll { sides, bonus, faces, secret } => {
                tools::roll(tx, &sides, bonus, faces, secret)
            }
            Self::Luck { about, faces, secret } => tools::luck(tx, about, faces, secret),
            Self::Draw { table, faces, secret } => {
                super::draws::draw(campaign.shelf(), tx, &table, faces, secret)
            }
            Self::Job { payer, faces } => {
                campaign.rules().game().find_job(campaign, tx, payer, faces)
            }
            Self::Tables(new) => tools::keep_tables(campaign, tx, new),
            Self::Clock { name, segments, secret } => {
                tools::clock(campaign, tx, name, segments, secret)
            }
            Self::Tick(clock, by) => tools::tick(campaign, tx, clock, by),
            Self::Count(count) => super::counters::count(campaign, tx, count),
            Self::Clear(id) => tools::clear(campaign, tx, id),
            Self::RenameThing(id, name) => tools::rename_thing(campaign, tx, id, name),
            Self::Pause(paused) => tools::pause(campaign, tx, paused),
            Self::Forward(text) => tools::forward(tx, text),
            Self::Boundary(subject, list) => tools::boundary(campaign, tx, subject, list),
            Self::RealDice(who) => seat::real_dice(campaign, tx, who),
            Self::Spotlight(who) => tools::spotlight(campaign, tx, who),
            Self::OptOut(who, out) => tools::opt_out(campaign, tx, who, out),
            Self::HouseRule(rule, on) => tools::house_rule(campaign, tx, rule, on),
            Self::AddPack(new) => pack::add(campaign, tx, new),
            Self::DropPack(name) => {
                pack::restack(campaign, tx, campaign.packs().clone().without(&name))
            }
            Self::Restack(packs) => pack::restack(campaign, tx, packs),

            Self::Game(action) => campaign.rules().game().play(campaign, tx, action),
        }
    }
}

//! `show --json` and `log --json`. Scripts rely on these keys: add to them, and never change one.

use jiff::Timestamp;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Countdown, LogLine, RollView, SideView, View};
use crate::table::{
    Character, Die, Episode, Gauge, HouseRule, Id, Name, Picture, Presence, Role, Status, Text,
    TrackerKind, is_default,
};

/// A JSON object whose keys are people's names for things, in their order.
pub(crate) struct Object<'a, V>(Vec<(&'a str, V)>);

/// A field with two `Option`s is left out in a game that has no such thing, and is else perhaps
/// null.
#[derive(Serialize)]
struct ShowJson<'a> {
    title: &'a Name,
    rules: &'a str,
    paused: bool,
    characters: Vec<CharacterJson<'a>>,
    episode: &'a Option<Episode>,
    scene: SceneJson<'a>,
    waiting_scenes: Vec<&'a Name>,
    handout: Option<HandoutJson<'a>>,
    pages: Object<'a, &'static str>,
    roll: Option<RollJson<'a>>,
    turn: Option<TurnJson<'a>>,
    clocks: Object<'a, GaugeJson>,
    counters: Object<'a, GaugeJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pools: Option<Object<'a, GaugeJson>>,
    out_of_bounds: &'a [Name],
    off_screen: &'a [Name],
    rulings: Vec<RulingJson<'a>>,
    house_rules: Object<'a, &'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bank: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timed: Option<&'a Option<Countdown>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'a Option<Text>>,
    #[serde(flatten)]
    gm_only: Option<GmOnlyJson<'a>>,
}

#[derive(Serialize)]
struct GmOnlyJson<'a> {
    prepared_scenes: Vec<&'a Name>,
    /// Each one's highest roll.
    tables: Object<'a, u16>,
    packs: Vec<&'a Name>,
    next_time: &'a Option<Text>,
}

#[derive(Serialize)]
struct SceneJson<'a> {
    title: &'a Option<Name>,
    cast: Vec<&'a Name>,
    aloud: Option<&'a Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Picture>,
    /// Whether each has been found.
    clues: Object<'a, bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    traits: Option<Object<'a, GaugeJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a [String]>,
}

#[derive(Serialize)]
struct HandoutJson<'a> {
    title: &'a Name,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Picture>,
}

#[derive(Serialize)]
struct TurnJson<'a> {
    round: u32,
    current: &'a Option<String>,
    waiting: &'a [String],
    fight: bool,
}

#[derive(Serialize)]
struct RulingJson<'a> {
    text: &'a Text,
    kept: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum GaugeJson {
    Number(i32),
    Numbers(Vec<u16>),
}

#[derive(Serialize)]
struct RollJson<'a> {
    /// The game's own keys.
    #[serde(flatten)]
    figures: Value,
    terms: &'a str,
    sides: Vec<SideJson<'a>>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    who: &'a str,
    dice: Vec<DieJson<'a>>,
}

#[derive(Serialize)]
struct DieJson<'a> {
    name: &'a str,
    die: u16,
    face: Option<u16>,
}

#[derive(Serialize)]
struct CharacterJson<'a> {
    name: &'a Name,
    kind: &'static str,
    status: &'static str,
    presence: &'static str,
    player: &'a Option<Name>,
    counters: Object<'a, GaugeJson>,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    alias: Option<&'a Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a Text>,
    /// The game's own keys.
    #[serde(flatten)]
    sheet: Value,
}

#[derive(Serialize)]
struct LogLineJson<'a> {
    entry: u64,
    at: Timestamp,
    text: &'a str,
    id: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    secret: bool,
}

impl View {
    pub fn json(&self) -> Value {
        let house_rule = |rule: &HouseRule| (rule.name, rule.value(self.house.contains(rule)));
        let rulings = self.rulings.iter().map(|it| RulingJson { text: &it.text, kept: it.kept });
        let handout = self.story.shown_handout();
        to_json(ShowJson {
            title: &self.title,
            rules: self.rules.key(),
            paused: self.safety.paused,
            characters: self.cast.iter().map(|it| character(self, it)).collect(),
            episode: &self.episode,
            scene: scene(self),
            waiting_scenes: self.story.waiting.iter().map(|it| &it.title).collect(),
            handout: handout.map(|it| HandoutJson {
                title: &it.title,
                text: &it.text,
                picture: it.picture,
            }),
            pages: pages(self),
            roll: self.roll.as_ref().map(|open| roll(self, open)),
            turn: self.turn.as_ref().map(|turn| TurnJson {
                round: turn.round,
                current: &turn.current,
                waiting: &turn.waiting,
                fight: turn.fight,
            }),
            clocks: trackers(self, TrackerKind::Clock, None),
            counters: trackers(self, TrackerKind::Counter, None),
            pools: self.terms().has_pools.then(|| trackers(self, TrackerKind::Pool, None)),
            out_of_bounds: &self.safety.out_of_bounds,
            off_screen: &self.safety.off_screen,
            rulings: rulings.collect(),
            house_rules: object(HouseRule::of(self.rules).iter().map(house_rule)),
            bank: self.bank,
            timed: self.rules.game().has_scene_traits().then_some(&self.timed),
            goal: self.terms().has_goal.then_some(&self.goal),
            gm_only: (!self.is_public()).then(|| gm_only(self)),
        })
    }
}

impl LogLine {
    pub fn json(&self) -> Value {
        let Self { entry, at, ref text, mark, secret, .. } = *self;
        to_json(LogLineJson { entry, at, text, id: mark, secret })
    }
}

fn gm_only(view: &View) -> GmOnlyJson<'_> {
    let tables = view.gm_only.tables.iter();
    GmOnlyJson {
        prepared_scenes: view.unplayed().map(|plan| &plan.title).collect(),
        tables: object(tables.map(|(_, name, dice)| (&**name, dice.highest()))),
        packs: view.controls.packs.iter().map(|pack| &pack.name).collect(),
        next_time: &view.gm_only.next_time,
    }
}

fn scene(view: &View) -> SceneJson<'_> {
    let script = (!view.is_public()).then_some(&view.gm_only.script);
    let cast = view.cast.iter().filter(|it| it.is_here() && it.profile.status != Status::Dead);
    SceneJson {
        title: &view.scene,
        cast: cast.map(Character::name).collect(),
        picture: view.story.picture,
        aloud: view.story.aloud.as_ref().map(|it| &it.text),
        clues: match script {
            Some(script) => object(script.clues.iter().map(|it| (&*it.words, it.is_found))),
            None => object(view.story.found.iter().map(|words| (&**words, true))),
        },
        traits: view
            .rules
            .game()
            .has_scene_traits()
            .then(|| trackers(view, TrackerKind::SceneTrait, None)),
        notes: script.map(|script| &*script.notes),
    }
}

fn pages(view: &View) -> Object<'_, &'static str> {
    if view.is_public() {
        return object(view.story.handouts.iter().map(|it| (&*it.title, "public")));
    }
    let secrecy = |id| if view.story.handout(id).is_some() { "public" } else { "secret" };
    object(view.gm_only.pages.iter().map(|page| (&*page.title, secrecy(page.id))))
}

fn trackers(view: &View, kind: TrackerKind, owner: Option<Id>) -> Object<'_, GaugeJson> {
    let gauge = |gauge: &Gauge| match gauge {
        Gauge::Clock { filled, segments } => GaugeJson::Numbers(vec![*filled, *segments]),
        Gauge::Counter { value, .. } => GaugeJson::Number(*value),
        Gauge::Pool(dice) => GaugeJson::Numbers(dice.iter().map(|die| die.sides()).collect()),
        Gauge::SceneTrait(die) => GaugeJson::Number(die.sides().into()),
    };
    let owned = view.trackers_of(kind).filter(|it| it.owner == owner);
    object(owned.map(|it| (&*it.name, gauge(&it.gauge))))
}

fn roll<'a>(view: &View, roll: &'a RollView) -> RollJson<'a> {
    let sides = roll.sides.iter().map(side).collect();
    RollJson { figures: view.rules.game().figures_json(roll.figures), terms: &roll.caption, sides }
}

fn side(side: &SideView) -> SideJson<'_> {
    let dice = side.dice.iter().map(|die| DieJson {
        name: &die.label,
        die: die.die.sides(),
        face: die.face.map(|(face, _)| face),
    });
    SideJson { who: &side.name, dice: dice.collect() }
}

fn character<'a>(view: &'a View, character: &'a Character) -> CharacterJson<'a> {
    let profile = &character.profile;
    CharacterJson {
        name: &profile.name,
        kind: match profile.role {
            Role::Player => "pc",
            Role::Major => "npc",
            Role::Minor => "minor",
            Role::Extra => "extra",
            Role::Ship | Role::GmShip => "ship",
        },
        status: match profile.status {
            Status::Active => "active",
            Status::TakenOut => "taken_out",
            Status::Dead => "dead",
        },
        presence: match profile.presence {
            Presence::Here => "here",
            Presence::Away => "away",
            Presence::Retired => "retired",
            Presence::Offstage => "offstage",
        },
        player: &profile.player,
        counters: trackers(view, TrackerKind::Counter, Some(character.id)),
        hidden: profile.hidden,
        alias: profile.alias.as_ref(),
        notes: profile.notes.as_ref(),
        sheet: view.rules.game().sheet_json(view, character),
    }
}

pub(crate) fn to_json(output: impl Serialize) -> Value {
    serde_json::to_value(output).expect("the output's keys are all strings")
}

/// Each name with its die's sides.
pub(crate) fn dice<'a>(rated: impl Iterator<Item = (&'a Name, Die)>) -> Object<'a, u16> {
    object(rated.map(|(name, die)| (&**name, die.sides())))
}

pub(crate) fn object<'a, V>(pairs: impl Iterator<Item = (&'a str, V)>) -> Object<'a, V> {
    Object(pairs.collect())
}

impl<V: Serialize> Serialize for Object<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

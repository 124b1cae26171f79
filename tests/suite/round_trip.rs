//! Exported sheets come back whole.

use jiff::tz::TimeZone;
use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng};
use stakes::{
    campaign::{
        history::Actor,
        view::{Audience, View},
    },
    exchange::{
        export::{Format, Scope, Source},
        import::{self, ImportKind},
    },
    games::{
        cortex::{
            self, Asset, Boost, Complication, Definition, DieChange, Duration, GuideEntry,
            Operation, Reroll, Size, Trait, Trigger,
        },
        xx24::{self, Ability, Defence, Function, Hindrance, Item, Refresh, Skill, Stock},
    },
    table::{
        self, Action, Campaign, Context, Die, Draft, Name, Presence, Profile, Role, RuleSet, Stats,
        Status, Text,
    },
};

use crate::{
    random_play::{self, RandomPlay},
    support::Table,
};

const ROUNDS: usize = 30;

/// Names are one to three of these, with or without spaces between.
const SCRAPS: [&str; 68] = [
    "Ada",
    "old soldier",
    "Fly",
    "fly",
    "Mental",
    "Bold",
    "boats",
    "Hurt",
    "trauma",
    "Labour",
    "Vest",
    "Rifle",
    "Grenades",
    "Shaken",
    "Comms",
    "Drive",
    "Name",
    "Skills",
    "Gear:",
    "none",
    "nothing",
    "all others",
    "and",
    "X",
    "O",
    "d8",
    "8",
    "d20",
    "x3",
    "+2",
    "3 credits",
    "\"",
    "\"Static\"",
    "12\"",
    "'",
    "''",
    "O’Dell",
    "\\",
    "(",
    ")",
    "(d6)",
    "[x]",
    "[[a|b]]",
    ",",
    ";",
    ":",
    "-",
    "—",
    ".",
    "|",
    "/",
    "=",
    "#",
    "**",
    "_",
    "<b>",
    "&amp;",
    "₡3",
    "⑧",
    "Ⓟ",
    "李",
    "Zoë",
    "👩‍🚀",
    "on",
    "locked",
    "Spend 1 PP to",
    "Gain a PP for d4 instead of d8",
    "\"traitSets\": [",
];

struct Maker(ChaCha12Rng);

impl Maker {
    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.0.random_range(0..from.len())].clone()
    }

    fn flag(&mut self) -> bool {
        self.0.random()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn some<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.random_range(0..4)).map(|_| make(self)).collect()
    }

    /// A few things, no two of which have the same name.
    fn named<T>(&mut self, mut make: impl FnMut(&mut Self, Name) -> T) -> Vec<T> {
        let mut names: Vec<Name> = Vec::new();
        for name in [self.some(Self::name), self.some(Self::name)].concat() {
            names.extend((!names.iter().any(|it| it.is(&name))).then_some(name));
        }
        names.into_iter().map(|name| make(self, name)).collect()
    }

    fn joined(&mut self, between: &[&str]) -> String {
        let count = self.pick(&[1, 1, 2, 3]);
        (0..count).map(|_| self.pick(&SCRAPS).to_owned() + self.pick(between)).collect()
    }

    fn name(&mut self) -> Name {
        Name::new(&self.joined(&[" ", " ", ""])).unwrap()
    }

    fn text(&mut self) -> Text {
        Text::new(&self.joined(&[" ", " ", "\n", "\n\n  ", "\u{A0}", "  "])).unwrap()
    }

    fn die(&mut self) -> Die {
        self.pick(&Die::ALL)
    }

    fn span(&mut self) -> Duration {
        self.pick(&[Duration::Roll, Duration::Scene, Duration::Episode])
    }

    fn change(&mut self) -> DieChange {
        self.pick(&[DieChange::Up, DieChange::Back, DieChange::Double])
    }

    fn draft(&mut self, rules: RuleSet) -> Draft {
        let roles = [Role::Player, Role::Major, Role::Ship, Role::GmShip, Role::Minor, Role::Extra];
        let role = self.pick(if rules == RuleSet::Xx24 { &roles[..4] } else { &roles });
        let elsewhere: &[Presence] = if role == Role::Player {
            &[Presence::Away, Presence::Retired]
        } else {
            &[Presence::Offstage]
        };
        let profile = Profile {
            waits_in: None,
            reopened: None,
            name: self.name(),
            role,
            player: self.maybe(Self::name),
            presence: self.maybe(|it| it.pick(elsewhere)).unwrap_or_default(),
            status: self.pick(&[Status::Active, Status::TakenOut, Status::Dead]),
            hidden: !role.is_open() && self.flag(),
            alias: self.maybe(Self::name),
            notes: self.maybe(Self::text),
        };
        Draft {
            profile,
            stats: match rules {
                RuleSet::Xx24 => self.xx24(),
                _ => self.cortex(&rulebook(&Campaign::new(Name::fixed("New"), rules))),
            },
            counters: self.named(|it, name| table::CounterDraft {
                name,
                value: it.pick(&[-6, 0, 4, 250]),
                min: it.maybe(|it| it.pick(&[-6, -100])),
                max: it.maybe(|it| it.pick(&[250, 999])),
                secret: Some(it.flag()),
            }),
        }
    }

    fn cortex(&mut self, book: &cortex::Rulebook) -> Stats {
        let traits = self.named(|it, name| {
            if book.is_prime() {
                let other = [Name::fixed(cortex::OTHER_TRAITS), it.name()];
                let sets: Vec<Name> =
                    book.sets.iter().map(|set| set.name.clone()).chain(other).collect();
                let set = it.pick(&sets);
                // A set has one spelling, whoever names it.
                let set = if set.is("fly") { Name::fixed("Fly") } else { set };
                return Trait::new(set, name, it.die());
            }
            let kind = it.pick(&cortex::FireflySet::ALL);
            let has_skills =
                matches!(kind, cortex::FireflySet::Specialty | cortex::FireflySet::Distinction);
            Trait {
                set: kind.into(),
                name,
                die: it.die(),
                skills: if has_skills { it.named(|_, name| name) } else { Vec::new() },
            }
        });
        let sheet = cortex::Sheet {
            die: self.maybe(Self::die),
            mob: None,
            traits,
            triggers: self.named(|it, name| it.trigger(name, book)),
            guide: self.some(|it| GuideEntry { title: it.name(), spent: it.flag() }),
        };
        let standing = cortex::Standing {
            points: self.pick(&[0, 1, 999]),
            hero_dice: self.some(Self::die),
            assets: self.named(|it, name| Asset { name, die: it.die(), lasts: it.span() }),
            complications: self.named(|it, name| {
                let (kind, name) = book.kind_of_harm(&name);
                Complication { kind, name, die: it.die().max(Die::D6), tried: it.flag() }
            }),
            boosts: self.some(|it| Boost {
                name: it.name(),
                change: it.change().into(),
                lasts: it.span(),
                source: it.flag().then(|| cortex::Source {
                    is_price: it.flag(),
                    is_secret: it.flag(),
                    ..cortex::Source::own(it.name())
                }),
            }),
            called_back: self.flag(),
            ..Default::default()
        };
        Stats::Cortex { sheet, standing }
    }

    fn trigger(&mut self, name: Name, book: &cortex::Rulebook) -> Trigger {
        let tags = self.some(|it| {
            let all = [
                Operation::Spend(2),
                Operation::take(&it.name()),
                Operation::change(it.name(), it.change()),
                Operation::asset(it.name(), it.die()),
                Operation::Hero(Size::Die(it.die())),
                Operation::Reroll(Reroll::Die),
                Operation::Reroll(Reroll::Pool),
                Operation::Gain(1),
                Operation::EASE,
            ];
            it.pick(&all)
        });
        let (on, text, locked) = (self.maybe(Self::name), self.maybe(Self::text), self.flag());
        let lasts = self.maybe(Self::span).filter(|_| !tags.is_empty());
        Definition { on, locked, tags, lasts, ..Definition::new(name, text) }
            .read(&Default::default(), book)
    }

    fn xx24(&mut self) -> Stats {
        let sheet = xx24::Sheet {
            skills: self.named(|it, name| Skill { name, die: it.die().max(Die::D8) }),
            items: self.named(|it, name| Item {
                name,
                bulky: it.flag(),
                superior: it.flag(),
                breaks: it.maybe(|it| it.pick(&[1, 3])),
                damage: it.pick(&[0, 1, 3]),
                supply: it.maybe(|it| it.pick(&[Stock::Plenty, Stock::LastUse, Stock::Out])),
                quantity: it.maybe(|it| it.pick(&[0, 3])),
                tags: it.named(|_, name| name),
                text: it.maybe(Self::text),
                upgrades: it.some(Self::name),
            }),
            abilities: self.named(|it, name| {
                let uses = it.maybe(|it| it.pick(&[1, 3]));
                let refresh = uses.and_then(|_| it.maybe(|it| it.pick(&Refresh::ALL)));
                let spent = uses.map_or(0, |_| it.pick(&[0, 1]));
                Ability { name, text: it.maybe(Self::text), uses, refresh, spent }
            }),
            traits: self.some(Self::name),
            behaviour: self.maybe(Self::text),
            quirk: self.maybe(Self::text),
            defences: self.named(|it, name| Defence { name, broken: it.flag() }),
            risks: self.some(Self::name),
            functions: self.named(|it, name| Function {
                name,
                upgrades: it.some(Self::name),
                text: it.maybe(Self::text),
                broken: it.flag(),
            }),
        };
        let hindrances = self.named(|it, name| Hindrance { name, momentary: it.flag() });
        let (credits, advances) = (self.pick(&[0, 2, 999_999]), self.pick(&[0, 3]));
        Stats::Xx24 {
            sheet,
            standing: xx24::Standing { credits, advances, hindrances, dice: Vec::new() },
        }
    }
}

fn rulebook(campaign: &Campaign) -> cortex::Rulebook {
    cortex::Rulebook::clone(campaign.game.cortex().unwrap().rulebook())
}

fn apply(campaign: &Campaign, action: Action) -> Campaign {
    let context = Context { dice: &mut ChaCha12Rng::seed_from_u64(0), next_id: 1_000, played: 0 };
    table::apply(campaign, action, context).unwrap().campaign
}

/// Each character without its id. Traits and harm go by kind, as every sheet shows them, and a mob by its
/// second member, as one alone is no mob.
fn sheets(campaign: &Campaign) -> Vec<Draft> {
    let sheet = |character: &table::Character| {
        let mut stats = character.stats.clone();
        if let Stats::Cortex { sheet, standing } = &mut stats {
            standing.complications.sort_by_key(|it| it.kind);
            let book = rulebook(campaign);
            sheet.traits.sort_by_key(|it| (book.rank(&it.set), it.set.clone()));
            let second = |mob| {
                let mut members =
                    campaign.characters.iter().enumerate().filter(|(_, it)| match &it.stats {
                        Stats::Cortex { sheet, .. } => sheet.mob == Some(mob),
                        Stats::Xx24 { .. } => false,
                    });
                members.nth(1).map(|(place, _)| place)
            };
            sheet.mob = sheet.mob.and_then(second).map(|place| table::Id(place as u32));
        }
        let own = campaign.counters.iter().filter(|it| it.owner == Some(character.id));
        let counters = own.map(|it| table::CounterDraft {
            name: it.name.clone(),
            value: it.value,
            min: it.min,
            max: it.max,
            secret: Some(it.secret),
        });
        Draft { profile: character.profile.clone(), stats, counters: counters.collect() }
    };
    campaign.characters.iter().map(sheet).collect()
}

fn assert_comes_back(campaign: &Campaign, empty: &Campaign) {
    let (source, mut text) = (Source::new(campaign, Audience::Gm, TimeZone::UTC), Vec::new());
    source.write(&mut text, Format::Sheets, Scope::Campaign, std::iter::empty()).unwrap();
    let text = String::from_utf8(text).unwrap();
    let found =
        import::read(&text, import::Setting::from(&View::gm(empty, &[], 0)), ImportKind::Pc, "")
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(found.kept.is_empty(), "{:?}\n{text}", found.kept);
    let (back, sent) = (sheets(&apply(empty, found.action)), sheets(campaign));
    assert_eq!(back.len(), sent.len(), "{text}");
    for (mut back, sent) in back.into_iter().zip(sent) {
        // The packs start any of their counters that a newcomer lacks.
        back.counters.retain(|counter| {
            sent.counters.iter().any(|it| it.name == counter.name)
                || empty.packs().own_counter(&counter.name).is_none()
        });
        assert_eq!(back, sent, "{text}");
    }
}

#[test]
fn the_sample_campaigns_come_back() {
    for rules in RuleSet::ALL {
        assert_comes_back(
            Table::sample(rules).open().campaign(),
            Table::empty(rules).open().campaign(),
        );
    }
}

#[test]
fn every_part_of_a_sheet_comes_back_whatever_it_is_called() {
    let mut maker = Maker(ChaCha12Rng::seed_from_u64(7));
    for rules in RuleSet::ALL {
        let empty = Table::empty(rules).open().campaign().clone();
        for _ in 0..ROUNDS {
            let drafts = (0..3).map(|_| maker.draft(rules)).collect();
            assert_comes_back(&apply(&empty, Action::Add(drafts)), &empty);
        }
    }
}

/// Without what only serves the next roll, or points to something that is not on the sheet.
fn at_rest(mut campaign: Campaign) -> Campaign {
    for character in campaign.characters.iter_mut() {
        (character.profile.waits_in, character.profile.reopened) = (None, None);
        let is_extra = character.role() == Role::Extra;
        if let Stats::Cortex { sheet, standing } = &mut character.stats {
            // Only extras arrive as a mob.
            sheet.mob = sheet.mob.filter(|_| is_extra);
            (standing.last_pool, standing.waiting, standing.spent_ahead) = Default::default();
            standing.boosts.iter_mut().flat_map(|it| &mut it.source).for_each(|it| it.owner = None);
        }
    }
    campaign
}

#[test]
fn sheets_come_back_from_any_moment_of_play() {
    for (rules, seed) in random_play::seeds().flat_map(|seed| RuleSet::ALL.map(|it| (it, seed))) {
        let ((_table, mut session), mut gm) = (random_play::table(rules), RandomPlay::new(seed));
        for step in 1..=120 {
            drop(gm.step(&session.view(Audience::Gm)).take(&mut session, Actor::Gm));
            if step % 20 == 0 {
                let played = at_rest(session.campaign().clone());
                let mut empty = Campaign::new(played.title.clone(), rules);
                if rules != RuleSet::Firefly {
                    empty = apply(&empty, played.packs().clone().using());
                }
                assert_comes_back(&played, &empty);
            }
        }
    }
}

#[test]
fn a_packs_die_keeps_its_step_and_its_counter_stays_revealed() {
    let pack = r#"(name: "Deep", dice: [(name: "Nerve", sizes: [d8, d8, d20])],
        counters: [(name: "Taint", max: 6, secret: true)])"#;
    let table = Table::empty(RuleSet::Xx24);
    table.open().submit(import::read_pack(pack).unwrap().adding().into(), Actor::Gm).unwrap();
    let empty = table.open().campaign().clone();
    let played = table.run(&["pc Wyn", "step wyn: nerve up", "reveal taint"]);
    assert_comes_back(played.campaign(), &empty);
}

#[test]
fn prime_s_harm_and_what_its_triggers_leave_come_back() {
    let table = Table::empty(RuleSet::Cortex);
    let empty = table.open().campaign().clone();
    let played = table.run(&[
        "pc Ada",
        "add ada: Bold d10, Fighting d8, distinction Oathbound, gear Long Knife d6",
        "define ada: Drop It (on Long Knife) Shut down Long Knife to gain 1 PP.",
        "define ada: Follow Through: Spend 1 PP to step up your effect die.",
        "define ada: Push: Take d6 Weary stress to double Fighting.",
        "trigger ada: drop it",
        "trigger ada: follow through",
        "stress ada: Hurt d10",
        "complication ada: Shaken trauma d8",
        "complication ada: Soaked d6",
    ]);
    let ada = played.campaign().characters.iter().next().unwrap().cortex().unwrap();
    assert_eq!((ada.standing.boosts.len(), ada.standing.complications.len()), (2, 3));
    assert_comes_back(&at_rest(played.campaign().clone()), &empty);
}

//! A Cortex sheet and roll, as `show --json` gives them.

use serde::Serialize;
use serde_json::Value;

use crate::{
    campaign::view::json::{Object, dice, object, to_json},
    games::cortex::{FireflySet, HarmKind, Member, Rulebook, Score, Sheet, track_of},
    table::{Die, Name},
};

#[derive(Serialize)]
struct SheetJson<'a> {
    #[serde(flatten)]
    own: EditionJson<'a>,
    die: Option<u16>,
    triggers: Object<'a, &'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    episode_guide: Option<Vec<EpisodeJson<'a>>>,
    plot_points: u32,
    hero_dice: Vec<u16>,
    assets: Object<'a, u16>,
    complications: Object<'a, u16>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum EditionJson<'a> {
    Firefly {
        attributes: Object<'a, u16>,
        skills: Object<'a, u16>,
        specialties: Object<'a, u16>,
        distinctions: Object<'a, u16>,
        signature_assets: Object<'a, u16>,
        traits: Object<'a, u16>,
    },
    Prime {
        /// Each set's name, with its traits.
        traits: Object<'a, Object<'a, u16>>,
        stress: Object<'a, u16>,
        trauma: Object<'a, u16>,
    },
}

#[derive(Serialize)]
struct EpisodeJson<'a> {
    title: &'a str,
    spent: bool,
}

#[derive(Serialize)]
struct RollJson {
    stakes: u16,
    total: Option<u16>,
    outcome: Option<&'static str>,
    extraordinary: bool,
    opportunities: usize,
    /// Left out of Firefly's, and null until a called total's is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<Option<u16>>,
}

pub(super) fn sheet(Member { sheet, standing, .. }: Member<'_>, book: &Rulebook) -> Value {
    let harms = |kind| standing.harms(kind).map(|it| (&it.name, it.die));
    let of = |set: FireflySet| in_set(sheet, &set.rules().name);
    let own = if book.is_prime() {
        let others = sheet.sets().into_iter().filter(|set| book.set(set).is_none());
        let sets = book.sets.iter().map(|set| &set.name).chain(others);
        EditionJson::Prime {
            traits: object(sets.map(|set| (&**set, in_set(sheet, set)))),
            stress: dice(harms(HarmKind::Stress)),
            trauma: object(
                harms(HarmKind::Trauma).map(|(name, die)| (track_of(name), die.sides())),
            ),
        }
    } else {
        EditionJson::Firefly {
            attributes: of(FireflySet::Attribute),
            skills: of(FireflySet::Skill),
            specialties: of(FireflySet::Specialty),
            distinctions: of(FireflySet::Distinction),
            signature_assets: of(FireflySet::Signature),
            traits: of(FireflySet::Trait),
        }
    };
    let lock = |is_locked| if is_locked { "locked" } else { "unlocked" };
    let guide = sheet.guide.iter().map(|it| EpisodeJson { title: &it.title, spent: it.spent });
    to_json(SheetJson {
        own,
        die: sheet.die.map(Die::sides),
        triggers: object(sheet.triggers.iter().map(|it| (&*it.name, lock(it.locked)))),
        episode_guide: book.prices.map(|_| guide.collect()),
        plot_points: standing.points,
        hero_dice: standing.hero_dice.iter().map(|die| die.sides()).collect(),
        assets: dice(standing.assets.iter().map(|it| (&it.name, it.die))),
        complications: dice(harms(HarmKind::Complication)),
    })
}

fn in_set<'a>(sheet: &'a Sheet, set: &'a Name) -> Object<'a, u16> {
    dice(sheet.in_set(set).map(|it| (&it.name, it.die)))
}

pub(super) fn roll(score: Score, opportunities: usize, has_effects: bool) -> Value {
    to_json(RollJson {
        stakes: score.stakes,
        total: score.total,
        outcome: score.total.map(|_| if score.raised { "raised" } else { "held" }),
        extraordinary: score.extraordinary,
        opportunities,
        effect: has_effects.then(|| score.effect.map(|effect| effect.die.sides())),
    })
}

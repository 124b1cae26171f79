//! Random characters keep to the rules for making one, and the shipped tables are whole.

use rand::{SeedableRng, rngs::ChaCha12Rng};
use stakes::{
    games::{
        cortex::{self, FireflySet, creation::Budget},
        xx24,
    },
    table::{
        self, Action, Campaign, Character, Context,
        Die::{self, *},
        Name, RuleSet, tables,
    },
};

fn rolled_up(rules: RuleSet) -> impl Iterator<Item = Character> {
    let (campaign, mut dice) =
        (Campaign::new(Name::fixed("Test"), rules), ChaCha12Rng::seed_from_u64(1));
    (0..200).map(move |_| {
        let context = Context { dice: &mut dice, next_id: 1, played: 0 };
        let cast =
            table::apply(&campaign, Action::RollUp(None), context).unwrap().campaign.characters;
        Character::clone(&cast[0])
    })
}

fn steps_above(base: Die, dice: impl Iterator<Item = Die>) -> u16 {
    dice.map(|die| (die.sides() - base.sides()) / 2).sum()
}

#[test]
fn rolled_up_crew_are_legal() {
    for crew in rolled_up(RuleSet::Firefly) {
        let cortex::Member { sheet, standing, .. } = crew.cortex().unwrap();
        let dice = |kind| sheet.of_kind(kind).map(|it| it.die);
        let mut attributes: Vec<Die> = dice(FireflySet::Attribute).collect();
        attributes.sort();
        assert!(attributes == [D8, D8, D8] || attributes == [D6, D8, D10], "{sheet:?}");
        assert!(
            dice(FireflySet::Distinction).eq([D8; 3])
                && dice(FireflySet::Specialty).all(|die| die == D6),
            "{sheet:?}"
        );
        let highlights: Vec<&Name> =
            sheet.of_kind(FireflySet::Distinction).flat_map(|it| &it.skills).collect();
        assert_eq!(
            (highlights.len(), steps_above(D4, dice(FireflySet::Skill))),
            (9, 18),
            "{sheet:?}"
        );
        for skill in &highlights {
            let times = highlights.iter().filter(|other| other == &skill).count() as u16;
            assert!(FireflySet::Skill.rules().traits.contains(skill), "{skill}");
            assert!(
                steps_above(D4, sheet.find(skill).map(|it| it.die).into_iter()) >= times,
                "{sheet:?}"
            );
        }
        assert_eq!(
            steps_above(D4, dice(FireflySet::Specialty).chain(dice(FireflySet::Signature))),
            5,
            "{sheet:?}"
        );
        assert_eq!(sheet.triggers.iter().filter(|it| !it.locked).count(), 2, "{sheet:?}");
        let Budget { attributes, distinctions, highlights, skills, points, triggers } =
            Budget::of(sheet, cortex::Rulebook::firefly().budget.unwrap());
        assert!(
            [attributes, distinctions, highlights, skills, points, triggers]
                .iter()
                .all(|it| it.used == it.of),
            "{sheet:?}"
        );
        assert_eq!(standing.points, 1);
    }
}

#[test]
fn rolled_up_2400_characters_have_a_specialty_an_origin_and_their_increases_spent() {
    for character in rolled_up(RuleSet::Xx24) {
        let xx24::Member { sheet, standing, .. } = character.xx24().unwrap();
        let (increases, traits) = match &*sheet.traits[1] {
            "Human" => (3, 0),
            "Android" => (1, 0),
            _ => (0, 2),
        };
        assert_eq!(
            steps_above(D6, sheet.skills.iter().map(|it| it.die)),
            2 + increases,
            "{sheet:?}"
        );
        assert_eq!(
            (sheet.traits.len(), standing.credits, standing.advances),
            (2 + traits, 2, 0),
            "{sheet:?}"
        );
        assert!(sheet.item("Comm").is_some() && sheet.items.len() >= 2, "{sheet:?}");
    }
}

#[test]
fn the_shipped_tables_are_d20s_in_each_games_own_words() {
    for rules in [RuleSet::Firefly, RuleSet::Xx24] {
        assert!(tables::shipped(rules).count() >= 7);
        for (name, results) in tables::shipped(rules) {
            assert_eq!(results.len(), 20, "{name}");
            assert_eq!(
                crate::vocabulary::foreign_words(&format!("{name} {results:?}"), rules),
                [""; 0],
                "{name}"
            );
        }
    }
}

//! A Cortex sheet, in lines that an import reads back.

use crate::{
    exchange::{
        export::sheet_lines::{Lines, tagged},
        import::{quoted, spell_name, spell_text},
    },
    games::cortex::{
        Complication, Definition, HarmKind, Holding, HoldingKind, Operation, Reroll, Rulebook,
        Sheet, Size, Standing, Trait, Trigger, Which, import::Sets, phrase, track_of,
        view::boost_words,
    },
    table::Name,
};

pub fn write_sheet(lines: &mut Lines, sheet: &Sheet, sets: &Sets) {
    let (book, vocabulary) = (&sets.book, sets.vocabulary());
    lines.list("Die", sheet.die);
    for set in sheet.sets() {
        lines
            .list(&sets.spell_label(set, &vocabulary), sheet.in_set(set).map(|it| rated(it, sets)));
    }
    sheet.triggers.iter().for_each(|it| lines.list("Trigger", [trigger(it, sheet, book)]));
    lines.list(
        "Episode guide",
        sheet.guide.iter().map(|it| tagged(spell_name(&it.title), it.spent.then_some("spent"))),
    );
}

pub fn write_standing(lines: &mut Lines, standing: &Standing, book: &Rulebook, is_player: bool) {
    let with_die = |name: &Name, die| format!("{} {die}", spell_name(name));
    lines.list("Plot points", Some(standing.points).filter(|&points| is_player || points > 0));
    lines.list("Hero dice", &standing.hero_dice);
    lines.list(
        "Assets",
        standing.assets.iter().map(|it| tagged(with_die(&it.name, it.die), [it.lasts.words()])),
    );
    let harm = |Complication { name, die, tried, kind }: &Complication| {
        let name = match (kind, book.track(track_of(name))) {
            (HarmKind::Trauma, Some(track)) => spell_name(track),
            (HarmKind::Trauma, None) => quoted(name),
            _ => spell_name(name),
        };
        tagged(format!("{name} {die}"), tried.then_some("tried"))
    };
    lines.list("Stress", standing.harms(HarmKind::Stress).map(harm));
    lines.list("Trauma", standing.harms(HarmKind::Trauma).map(harm));
    lines.list("Complications", standing.harms(HarmKind::Complication).map(harm));
    lines.list(
        "In effect",
        standing.boosts.iter().map(|it| {
            let from = it.source.iter().flat_map(|source| {
                let price = source.is_price.then(|| "price".to_owned());
                let secret = source.is_secret.then(|| "secret".to_owned());
                [format!("from {}", spell_name(&source.trigger))]
                    .into_iter()
                    .chain(price)
                    .chain(secret)
            });
            let tags = [boost_words(it, spell_name), it.lasts.words().to_owned()];
            tagged(spell_name(&it.name), tags.into_iter().chain(from))
        }),
    );
    for it in &standing.waiting {
        let words = format!("For the GM to apply, from {}: {}", it.label, phrase([&it.piece]));
        lines.list("Note", [spell_text(&words)]);
    }
    lines.list("Callback", standing.called_back.then_some("made"));
}

fn rated(it: &Trait, sets: &Sets) -> String {
    let is_standard = |skill: &Name| sets.standard(skill).is_some_and(|(_, name)| name == *skill);
    let skills = it
        .skills
        .iter()
        .map(|skill| if is_standard(skill) { skill.to_string() } else { quoted(skill) });
    tagged(format!("{} {}", sets.spell_trait(it), it.die), skills)
}

fn trigger(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> String {
    let on = format!("on {}", trigger.on.as_deref().map_or("nothing".to_owned(), spell_name));
    let tags = [on]
        .into_iter()
        .chain(what_it_does(trigger, sheet, book))
        .chain(trigger.locked.then(|| "locked".into()));
    let text =
        trigger.text.as_ref().map(|text| format!(": {}", spell_text(text))).unwrap_or_default();
    tagged(spell_name(&trigger.name), tags) + &text
}

/// Only what the trigger's own words would not give back is spelt out.
fn what_it_does(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> Vec<String> {
    let does = &trigger.does;
    if *does == trigger.as_written(sheet, book) {
        return Vec::new();
    }
    as_tags(trigger, sheet, book).unwrap_or_else(|| {
        let unread = does.unread.iter().map(|it| format!("leaves {}", quoted(it)));
        [format!("does {}", quoted(&does.words()))].into_iter().chain(unread).collect()
    })
}

/// Tags can name a trait that has left the sheet, which words cannot.
fn as_tags(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> Option<Vec<String>> {
    let pieces = || trigger.does.pieces();
    let definition = |lasts| Definition {
        tags: pieces().map(|it| it.does.clone()).collect(),
        lasts,
        ..Definition::new(trigger.name.clone(), trigger.text.clone())
    };
    let mut candidates = [None, pieces().find_map(|it| it.lasts)].into_iter().map(definition);
    let definition = candidates.find(|it| it.read(sheet, book).does == trigger.does)?;
    let lasts = definition.lasts.map(|it| Some(format!("lasts {}", it.words())));
    definition.tags.iter().map(tag).chain(lasts).collect()
}

fn tag(operation: &Operation) -> Option<String> {
    use {HoldingKind::*, Operation::*};
    Some(match operation {
        Spend(points) => format!("cost {points}"),
        Make(Holding(Complication, Which::Named(name)), Size::Usual) => {
            format!("take {}", spell_name(name))
        }
        Make(Holding(Complication, Which::Named(name)), Size::Die(die)) => {
            format!("take {}", spell_name(&format!("{name} {die}")))
        }
        Make(Holding(Asset, Which::Named(name)), Size::Die(die)) => {
            format!("asset {} {die}", spell_name(name))
        }
        Change(traits, change) => format!("{} {}", change.word(), spell_name(traits.only()?)),
        Reroll(self::Reroll::Die) => "reroll die".to_owned(),
        Reroll(self::Reroll::Pool) => "reroll pool".to_owned(),
        Gain(1) => "gain point".to_owned(),
        Operation::Hero(Size::Die(die)) => format!("hero {die}"),
        _ if *operation == Operation::EASE => "ease".to_owned(),
        _ => return None,
    })
}

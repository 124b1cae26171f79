//! The form that builds a trigger. Nothing is written until it is saved, so the whole of it is one action.

use crate::{
    app::{Menu, Paragraph, asking::Ask, deed::Deed, menu::Item},
    command::{ParseError, Pick, parse_die, rollable},
    rules::{
        Character, Die, Id, Name, Text, TextError,
        firefly::{self, Action, Cost, DieChange, Duration, Effect, TraitKind, Trigger},
    },
    view::{View, sheet},
};

pub(super) fn new(who: Id) -> Ask {
    Ask::new("A new trigger", "{name}").finish(move |view, answers| match Name::new(&answers[0]) {
        Ok(name) => form(view, who, Trigger::new(name)).into(),
        Err(error) => Deed::Cannot(ParseError::from(error).0),
    })
}

pub(super) fn form(view: &View, who: Id, draft: Trigger) -> Option<Menu> {
    Menu::lasting(view, move |view| {
        let character = view.cast.get(who)?;
        let tags = sheet::trigger_tags(&draft);
        let does =
            if tags.is_empty() { "nothing but its text".to_owned() } else { tags.join(", ") };
        let text =
            draft.text.as_ref().map(|text| Paragraph::Entry("Text".into(), text.to_string()));
        let save =
            Item::new(None, "Save it", Deed::act(Action::Define(who, draft.clone())).closing());
        let rows =
            [save.detail("Esc discards it")].into_iter().chain(items(view, character, &draft));
        Some(Menu {
            intro: [Paragraph::Entry("So far".into(), does)].into_iter().chain(text).collect(),
            ..Menu::new(format!("{}'s trigger {}", character.name(), draft.name), rows.collect())
        })
    })
}

type Edit = fn(&mut Trigger, &[String]) -> Result<(), TextError>;

fn items(view: &View, character: &Character, draft: &Trigger) -> Vec<Item> {
    let who = character.id;
    let edited = |edit: Edit| {
        let draft = draft.clone();
        move |view: &View, answers: &[String]| {
            let mut draft = draft.clone();
            match edit(&mut draft, answers) {
                Ok(()) => Deed::Close.then(form(view, who, draft)),
                Err(error) => Deed::Cannot(ParseError::from(error).0),
            }
        }
    };
    let item = |section, key, title: &str, ask: Ask, edit| {
        Item::new(key, title, ask.finish(edited(edit))).section(section)
    };
    let asks = |section, key, title: &str, template: &str, edit| {
        item(section, key, title, Ask::new(title, template), edit)
    };
    let traits: Vec<Pick> =
        rollable(view, character).iter().map(|(name, _)| Pick::name(name, "")).collect();
    let of_trait = |section, key, title: &str, template: &str, edit| {
        item(section, key, title, Ask::new(title, template).among(traits.clone()), edit)
    };
    let owners = firefly::sheet(character)
        .traits
        .iter()
        .filter(|it| matches!(it.kind, TraitKind::Distinction | TraitKind::Signature));
    let owner = Ask::new("It belongs to", "[{owner:trait}]")
        .among(owners.map(|it| Pick::name(&it.name, "")).collect());
    let text = Ask::new("Its text", "[{text}]").typed(draft.text.as_deref().unwrap_or_default());
    vec![
        item("About", 'w', "Its words", text, |it, said| {
            optional(&said[0], Text::new).map(|text| it.text = text)
        }),
        item("About", 'o', "What it belongs to", owner, |it, said| {
            optional(&said[0], Name::new).map(|on| it.on = on)
        }),
        asks("About", 'l', "How long it lasts", "{roll|scene|episode:lasts}", |it, said| {
            let spans = [Duration::Roll, Duration::Scene, Duration::Episode];
            it.lasts = spans
                .into_iter()
                .find(|&span| sheet::span_word(span) == said[0])
                .unwrap_or_default();
            Ok(())
        }),
        asks("About", 'L', "Lock or unlock it", "", |it, _| {
            it.locked ^= true;
            Ok(())
        }),
        asks("Costs", 'p', "A plot point more", "", |it, _| {
            let points = if it.costs.is_empty() { 0 } else { it.points() };
            it.costs.retain(|cost| !matches!(cost, Cost::Points(_)));
            it.costs.insert(0, Cost::Points(points + 1));
            Ok(())
        }),
        asks("Costs", 'c', "Take or step up a complication", "{name}", |it, said| {
            Name::new(&said[0]).map(|name| it.costs.push(Cost::Complication(name)))
        }),
        of_trait("Costs", 'b', "Step a trait back", "{trait}", |it, said| {
            Name::new(&said[0]).map(|name| it.costs.push(Cost::StepBack(name)))
        }),
        of_trait(
            "Effects",
            's',
            "Step or double a die",
            "{trait}{up|back|double:change}",
            |it, said| {
                let changes = [DieChange::Up, DieChange::Back, DieChange::Double];
                let change = changes
                    .into_iter()
                    .find(|&change| sheet::change_word(change) == said[1])
                    .unwrap_or(DieChange::Up);
                Name::new(&said[0]).map(|name| it.effects.push(Effect::Boost(change, name)))
            },
        ),
        asks("Effects", 'r', "Reroll a die or the pool", "{die|pool:reroll}", |it, said| {
            it.effects.retain(|effect| !matches!(effect, Effect::RerollDie | Effect::RerollPool));
            does(it, if said[0] == "die" { Effect::RerollDie } else { Effect::RerollPool })
        }),
        asks("Effects", 'g', "Gain a plot point", "", |it, _| does(it, Effect::GainPoint)),
        asks("Effects", 'h', "Gain a hero die", "{die}", |it, said| {
            does(it, Effect::GainHero(die(&said[0])))
        }),
        asks("Effects", 'a', "Make an asset", "{name}{die}", |it, said| {
            does(it, Effect::Asset(Name::new(&said[0])?, die(&said[1])))
        }),
        asks("Effects", 'e', "Step a complication back", "", |it, _| does(it, Effect::Ease)),
        asks("Effects", 'x', "Clear the costs and effects", "", |it, _| {
            (it.costs, it.effects) = Default::default();
            Ok(())
        }),
    ]
}

fn does(trigger: &mut Trigger, effect: Effect) -> Result<(), TextError> {
    trigger.effects.push(effect);
    Ok(())
}

fn optional<T>(
    answer: &str,
    read: fn(&str) -> Result<T, TextError>,
) -> Result<Option<T>, TextError> {
    Some(answer).filter(|it| !it.is_empty()).map(read).transpose()
}

/// The answer came from a list of dice.
fn die(answer: &str) -> Die {
    parse_die(answer).ok().flatten().unwrap_or(Die::D6)
}

//! Writing a trigger, a piece at a time. Each piece is saved as it is added, so nothing can be
//! lost.

use crate::{
    app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::Paragraph,
        items::submit,
    },
    command::{
        Form, Offer, Typing, dice,
        firefly::{ask_rated, holders, rollable},
    },
    rules::{
        Die, Id, Name, Text,
        firefly::{
            self, Action, Cost, DieChange, Duration, Effect, Member, Reading, Sheet, Trigger,
        },
    },
    view::{View, capital, firefly::reading_report},
};

/// One change to a trigger.
#[derive(Clone)]
enum Edit {
    Words(Option<Text>),
    Holder(Option<Name>),
    Lasts(Duration),
    ToggleLock,
    PointMore,
    Cost(Cost),
    Effect(Effect),
    /// What the GM says that it does, or with `None` what its own words do.
    Read(Option<Text>),
    Clear,
}

pub(super) fn new(who: Id) -> Intent {
    let begin = move |typed: &str, view: &View| {
        // It may be pasted whole, as it is printed.
        let (name, words) = typed.split_once(": ").unwrap_or((typed, ""));
        let (name, words) =
            (Name::new(name)?, (!words.trim().is_empty()).then(|| Text::new(words)).transpose()?);
        let owner = firefly::member(&view.cast, who).ok();
        let written =
            owner.filter(|it| words.is_some() || it.sheet.trigger(&name).is_none()).map(|it| {
                let old = it.sheet.trigger(&name).cloned().unwrap_or(Trigger::new(name.clone()));
                let new = words
                    .into_iter()
                    .fold(old, |old, words| Edit::Words(Some(words)).applied(old, it.sheet));
                Intent::submit(Action::Define(who, new))
            });
        Ok(Intent::from(written).then(editor(who, name)))
    };
    ask("A new trigger", Form::typed("name, or Name: its words", Typing::Line, [], begin))
}

pub(super) fn editor(who: Id, name: Name) -> Intent {
    Menu::lasting(move |view| {
        let owner = firefly::member(&view.cast, who).ok()?;
        let trigger = owner.sheet.trigger(&name)?;
        let item = |(section, key, title, form): (&str, char, &str, Form<Edit>)| {
            let (before, sheet) = (trigger.clone(), owner.sheet.clone());
            Item::new(
                key,
                title,
                submit(
                    view,
                    title,
                    form.map(view, move |edit| {
                        Action::Define(who, edit.applied(before.clone(), &sheet))
                    }),
                ),
            )
            .section(section)
        };
        let workings = trigger.workings();
        let does = match trigger.reading {
            Some(_) => capital(&reading_report(&workings)),
            None if workings.clauses.is_empty() => "It does nothing yet.".to_owned(),
            None => capital(&workings.words()) + ".",
        };
        let intro = trigger.text.as_deref().map(str::to_owned).into_iter().chain([does]);
        let title = format!(
            "{}'s trigger {name}{}; Esc when done",
            owner.name(),
            if trigger.locked { ", locked" } else { "" }
        );
        Some(Menu {
            intro: intro.map(Paragraph::Text).collect(),
            ..Menu::new(title, edits(view, owner, trigger).into_iter().map(item).collect())
        })
    })
}

fn edits(
    view: &View,
    owner: Member<'_>,
    trigger: &Trigger,
) -> Vec<(&'static str, char, &'static str, Form<Edit>)> {
    let a_trait = || {
        Form::choose(
            "trait",
            rollable(view, &owner).into_iter().map(|(text, name)| Offer::new(text, name)),
        )
    };
    let words = Form::typed("words", Typing::Text, [], |typed, _| Ok(Text::new(typed)?))
        .starting(trigger.text.as_deref().unwrap_or_default());
    let meaning = Form::typed("what it does", Typing::Line, [], |typed, _| {
        Ok(Edit::Read(Some(Text::new(typed)?)))
    })
    .starting(&trigger.workings().words());
    let reading = match trigger.text {
        Some(_) => Form::Done(Edit::Read(None)),
        None => Form::Refused("It has no words yet; w writes them".into()),
    };
    let spans = [Duration::Roll, Duration::Scene, Duration::Episode]
        .map(|it| Offer::new(it.words(), Edit::Lasts(it)));
    let harm = Form::typed("complication", Typing::Name, [], |typed, _| {
        Ok(Edit::Cost(Cost::Complication(Name::new(typed)?)))
    });
    let boost = a_trait().and_then(view, |name, _| {
        Form::choose(
            "change",
            DieChange::ALL
                .map(|it| Offer::new(it.word(), Edit::Effect(Effect::Boost(it, name.clone())))),
        )
    });
    let rerolls = [("a die", Effect::RerollDie), ("the pool", Effect::RerollPool)]
        .map(|(words, it)| Offer::new(words, Edit::Effect(it)));
    vec![
        ("About", 'w', "Its words", words.optional(view, "no words").map(view, Edit::Words)),
        ("About", 'i', "Read its words again", reading),
        ("About", 'd', "Say what it does", meaning),
        (
            "About",
            'o',
            "What it belongs to",
            Form::choose("trait", holders(view, &owner))
                .optional(view, "nothing")
                .map(view, Edit::Holder),
        ),
        ("About", 'l', "How long it lasts", Form::choose("lasts", spans)),
        ("About", 'u', "Lock or unlock it", Form::Done(Edit::ToggleLock)),
        ("Costs", 'p', "A plot point more", Form::Done(Edit::PointMore)),
        ("Costs", 'c', "Take or step up a complication", harm),
        (
            "Costs",
            'b',
            "Step a trait back",
            a_trait().map(view, |name| Edit::Cost(Cost::StepBack(name))),
        ),
        ("Effects", 's', "Step or double a die", boost),
        ("Effects", 'r', "Reroll a die or the pool", Form::choose("reroll", rerolls)),
        ("Effects", 'g', "Gain a plot point", Form::Done(Edit::Effect(Effect::GainPoint))),
        (
            "Effects",
            'h',
            "Gain a hero die",
            Form::choose("die", dice(Die::ALL))
                .map(view, |die| Edit::Effect(Effect::GainHero(die))),
        ),
        (
            "Effects",
            'a',
            "Make an asset",
            ask_rated(view).map(view, |(name, die)| Edit::Effect(Effect::Asset(name, die))),
        ),
        ("Effects", 'e', "Step a complication back", Form::Done(Edit::Effect(Effect::Ease))),
        ("Effects", 'x', "Clear the costs and effects", Form::Done(Edit::Clear)),
    ]
}

impl Edit {
    fn applied(self, mut trigger: Trigger, sheet: &Sheet) -> Trigger {
        let is_reroll = |effect: &Effect| matches!(effect, Effect::RerollDie | Effect::RerollPool);
        match self {
            Self::Words(text) => {
                // Words are read unless something else says what it does.
                let is_corrected = trigger.reading.as_ref().is_some_and(|it| it.is_corrected);
                trigger.text = text;
                if trigger.costs.is_empty() && trigger.effects.is_empty() && !is_corrected {
                    trigger.reading = trigger.text.is_some().then(|| trigger.as_written(sheet));
                }
            }
            Self::Read(None) => return trigger.clone().doing(trigger.as_written(sheet)),
            Self::Read(Some(words)) => {
                return trigger.doing(Reading { is_corrected: true, ..Reading::of(&words, sheet) });
            }
            Self::Holder(name) => trigger.on = name,
            Self::Lasts(lasts) => trigger.lasts = lasts,
            Self::ToggleLock => trigger.locked ^= true,
            Self::PointMore => {
                let points = trigger
                    .costs
                    .iter()
                    .map(|it| if let Cost::Points(points) = it { *points } else { 0 })
                    .fold(0, u32::saturating_add);
                trigger.costs.retain(|cost| !matches!(cost, Cost::Points(_)));
                trigger.costs.insert(0, Cost::Points(points.saturating_add(1)));
            }
            Self::Cost(cost) => trigger.costs.push(cost),
            Self::Effect(effect) => {
                trigger.effects.retain(|old| !(is_reroll(old) && is_reroll(&effect)));
                trigger.effects.push(effect);
            }
            Self::Clear => (trigger.costs, trigger.effects, trigger.reading) = Default::default(),
        }
        trigger
    }
}

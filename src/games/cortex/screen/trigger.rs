//! Writing and correcting a trigger. Each item is saved at once, so nothing can be lost.

use crate::{
    campaign::view::{View, capital},
    command::{Form, Typing},
    games::cortex::{
        self, Action, Member, Trigger,
        command::{ask_trigger, holders},
        view::reading_report,
    },
    screen::app::{
        component::Intent,
        components::{form::ask, menu::Menu},
        display::Paragraph,
        items::asking,
    },
    table::{Id, Name, Text},
};

/// A name that is there already, with nothing after it, only opens that trigger.
pub(super) fn new(who: Id) -> Intent {
    Intent::later(move |view| {
        let form = ask_trigger(who).and_then(view, move |trigger, view| {
            let (name, owner) = (trigger.name.clone(), cortex::member(&view.cast, who));
            let is_bare = trigger.text.is_none() && trigger.does.clauses.is_empty();
            let is_known = is_bare && owner.is_ok_and(|it| it.sheet.trigger(&name).is_some());
            let written = (!is_known).then(|| Intent::submit(Action::Define(who, trigger)));
            Form::Done(Intent::from(written).then(editor(who, name)))
        });
        ask("A new trigger", form)
    })
}

pub(super) fn editor(who: Id, name: Name) -> Intent {
    Menu::lasting(move |view| {
        let owner = cortex::member(&view.cast, who).ok()?;
        let trigger = owner.sheet.trigger(&name)?;
        let items =
            edits(view, owner, trigger).map(|(key, title, form)| asking(view, key, title, form));
        let does = capital(&reading_report(&trigger.does));
        let intro = trigger.text.as_deref().map(str::to_owned).into_iter().chain([does]);
        let title = format!("{}'s trigger {name}; Esc when done", owner.name());
        Some(Menu { intro: intro.map(Paragraph::Text).collect(), ..Menu::new(title, items.into()) })
    })
}

fn edits(view: &View, owner: Member<'_>, old: &Trigger) -> [(char, &'static str, Form<Action>); 4] {
    let (who, locked) = (owner.id, !old.locked);
    let text = |label, typing, now: &str, or| {
        Form::typed(label, typing, [], |typed, _| Ok(Text::new(typed)?))
            .starting(now)
            .optional(view, or)
    };
    let (trigger, sheet) = (old.clone(), owner.sheet.clone());
    let book = view.known().table.rulebook().clone();
    let words = text("words", Typing::Text, old.text.as_deref().unwrap_or_default(), "no words")
        .map(view, move |text| Action::Define(who, trigger.reworded(text, &sheet, &book)));
    let name = old.name.clone();
    let meaning = text("what it does", Typing::Line, &old.does.words(), "what its own words say")
        .map(view, move |words| Action::Interpret { who, trigger: name.clone(), words });
    let trigger = old.clone();
    let holder = Form::choose("trait", holders(view, &owner))
        .optional(view, "nothing")
        .map(view, move |on| Action::Define(who, Trigger { on, ..trigger.clone() }));
    let lock = Form::Done(Action::Lock { who, trigger: old.name.clone(), locked });
    [
        ('w', "Its words", words),
        ('d', "Say what it does", meaning),
        ('o', "What it belongs to", holder),
        ('l', if locked { "Lock it" } else { "Unlock it" }, lock),
    ]
}

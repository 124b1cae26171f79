//! The only questions that undo cannot stand in for: leaving with work unsaved, and showing secrets
//! again.

use crate::{
    campaign::view::View,
    command::{Form, Typing},
    screen::app::{
        component::{Intent, Purpose},
        components::{
            form::ask,
            menu::{Item, Menu},
        },
        display::{Banner, Paragraph},
        effect::Effect,
    },
};

/// The banner names it. It is a capital, as an open roll's choices have the small letters.
pub(in crate::screen::app) const REPAIR_KEY: char = 'W';

pub(in crate::screen::app) fn quit(banner: Option<&Banner>) -> Intent {
    let Some(Banner::NotSaved { cause, has_spare }) = banner else { return Effect::Quit.into() };
    let label =
        if *has_spare { "Quit, and get them back next time" } else { "Quit, and lose them" };
    let lose = Item::new('x', label, Effect::Quit).detail("so does Ctrl-C again");
    Menu {
        title: "Quit, with actions not saved?".to_owned(),
        purpose: Purpose::ConfirmQuit,
        ..unsaved(cause, Some(lose))
    }
    .into()
}

pub(in crate::screen::app) fn repair(banner: Option<&Banner>) -> Intent {
    match banner {
        None => Intent::refuse("Everything is saved"),
        Some(Banner::ConflictCopy(message)) => Intent::refuse(message),
        Some(Banner::NotSaved { cause, .. }) => unsaved(cause, None).into(),
        Some(Banner::OtherCopy) => {
            let items = vec![
                Item::new('r', "Keep the table as it is here", Effect::Restore)
                    .detail("the file is set aside"),
                Item::new('t', "Take the table from the file", Effect::TakeFile)
                    .detail("undo takes that back"),
            ];
            let intro = "If a sync tool is still bringing the rest of that copy, wait for it.";
            let intro = vec![Paragraph::Text(intro.into())];
            Menu { intro, ..Menu::new("campaign.ron is from another copy", items) }.into()
        }
        Some(Banner::Invalid(cause)) => {
            let safe = "Play goes on, and every action is saved in the journal. Correct the file \
                in an editor, or:";
            let restore = Item::new('r', "Rebuild it from the journal", Effect::Restore)
                .detail("the damaged file is kept");
            let intro = [cause.as_str(), safe].map(|text| Paragraph::Text(text.to_owned())).into();
            Menu { intro, ..Menu::new("campaign.ron cannot be read", vec![restore]) }.into()
        }
    }
}

pub(in crate::screen::app) fn share(view: &View) -> Intent {
    if !view.is_public() {
        return Effect::Share(true).into();
    }
    let items = vec![
        Item::new('n', "Stay in shared mode", Intent::Nothing),
        Item::new('y', "Show the GM's screen", Effect::Share(false)),
    ];
    Menu::new("Can the players still see this screen?", items).into()
}

fn unsaved(cause: &str, last: Option<Item>) -> Menu {
    let elsewhere = ask(
        "Save to another folder",
        Form::typed("folder", Typing::Path, [], |path, _| {
            Ok(Effect::SaveAs(path.to_owned()).into())
        }),
    );
    let items = [
        Item::new('r', "Try again now", Effect::Retry),
        Item::new('s', "Save to another folder", elsewhere),
    ];
    let intro = vec![Paragraph::Text(format!("{cause}. Saving is tried again every few seconds."))];
    Menu { intro, ..Menu::new("Not saved", items.into_iter().chain(last).collect()) }
}

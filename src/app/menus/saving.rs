//! The only questions that undo cannot stand in for: leaving with work unsaved, and showing secrets again.

use crate::app::{
    App, Banner, Effect, Menu, Overlay, Paragraph, asking::Ask, deed::Deed, menu::Item,
};

const QUIT: &str = "Quit, with actions not saved?";

pub(in crate::app) fn quit(app: &App) -> Deed {
    let is_asked = matches!(app.overlays.last(), Some(Overlay::Menu(menu)) if menu.title == QUIT);
    match &app.banner {
        Some(Banner::NotSaved(cause)) if !is_asked => {
            let lose =
                Item::new('Q', "Quit, and lose them", Effect::Quit).detail("so does Ctrl-C again");
            Menu { title: QUIT.to_owned(), ..unsaved(cause, Some(lose)) }.into()
        }
        _ => Effect::Quit.into(),
    }
}

pub(in crate::app) fn mend(app: &App) -> Deed {
    match &app.banner {
        None => Deed::cannot("Everything is saved"),
        Some(Banner::NotSaved(cause)) => unsaved(cause, None).into(),
        Some(Banner::Invalid(cause)) => {
            let safe = "Play goes on, and every action is saved in the journal. Correct the file in an editor, or:";
            let restore = Item::new('r', "Rebuild it from the journal", Effect::Restore)
                .detail("the damaged file is kept");
            let intro = [cause.as_str(), safe].map(|text| Paragraph::Text(text.to_owned())).into();
            Menu { intro, ..Menu::new("campaign.ron cannot be read", vec![restore]) }.into()
        }
    }
}

pub(in crate::app) fn share(app: &App) -> Deed {
    if !app.view.is_public() {
        return Effect::Share(true).into();
    }
    let items = vec![
        Item::new('n', "Stay in shared mode", Deed::Nothing),
        Item::new('y', "Show the GM's screen", Effect::Share(false)),
    ];
    Menu::new("Can the players still see this screen?", items).into()
}

fn unsaved(cause: &str, last: Option<Item>) -> Menu {
    let elsewhere = Ask::new("Save to another folder", "{line:folder}")
        .finish(|_, answers| Effect::SaveAs(answers[0].clone()).into());
    let items = [
        Item::new('r', "Try again now", Effect::Retry),
        Item::new('s', "Save to another folder", elsewhere),
    ];
    let intro = vec![Paragraph::Text(format!("{cause}. Saving is tried again every few seconds."))];
    Menu { intro, ..Menu::new("Not saved", items.into_iter().chain(last).collect()) }
}

//! Giving a page or a scene its picture, and showing the live scene's.

use crate::{
    campaign::view::View,
    command::{Form, Request, Typing},
    screen::app::{
        component::Intent,
        components::{
            form::ask,
            menu::{Item, Menu},
        },
    },
    table::{Action, Attachment, Id, Prep},
};

/// `owner` is as for [`Action::Picture`].
pub(super) fn choose(owner: Option<Id>) -> Intent {
    let attach =
        move |file: &str, _: &View| Ok(Intent::submit(Request::Picture(owner, file.to_owned())));
    ask("A picture: PNG, JPEG, WebP or GIF", Form::typed("file", Typing::Path, [], attach))
}

pub(super) fn take_off(owner: Option<Id>) -> Intent {
    Intent::submit(Action::Picture(owner, None))
}

/// The row in a scene's menu.
pub(super) fn of_scene(owner: Option<Id>, picture: Option<&Attachment>) -> Item {
    let item = Item::new('p', "Picture", choose(owner));
    match picture {
        Some(picture) => {
            item.detail(&*picture.name).also(vec![Item::new('d', "take it off", take_off(owner))])
        }
        None => item,
    }
}

pub(super) fn of_live_scene(view: &View) -> Option<Menu> {
    let picture = view.gm_only.script.picture.as_ref()?;
    let is_shown = view.story.picture == Some(picture.picture);
    let label = if is_shown { "Hide it from players" } else { "Show it to players" };
    let items = vec![
        Item::new('v', label, Intent::submit(Action::Jot(Prep::RevealPicture(!is_shown)))),
        Item::new('p', "Choose another", choose(None)),
        Item::new('d', "Take it off", take_off(None)),
    ];
    Some(Menu::new(format!("The picture {}", picture.name), items))
}

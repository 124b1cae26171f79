//! What a shared screen may not do, where that shows only in the events.
//!
//! Invariant: both checks run before anything is committed, and the GM's own screen passes them.

use super::Error;
use crate::{
    command::GM_ONLY,
    history::Entry,
    rules::{Campaign, Event, firefly},
    view::{Audience, Presenter},
};

/// Refuses an action that changed a secret thing, or acted for someone hidden. `after` is the campaign that it left.
pub(super) fn check_action(
    events: &[Event],
    after: &Campaign,
    audience: Audience,
) -> Result<(), Error> {
    use firefly::Event::{Changed, Hero, Kept, SceneTrait};
    let presenter = Presenter::new(after, audience);
    refuse_any(events, audience, |event| match event {
        Event::Clock { mark, .. } | Event::Firefly(SceneTrait { mark, .. }) => {
            !presenter.is_public(*mark)
        }
        Event::Firefly(Kept { who, .. } | Hero { who, .. } | Changed { who, .. }) => {
            who.is_some_and(|who| !presenter.is_seen(who))
        }
        _ => false,
    })
}

/// On a shared screen the GM cannot see what an undo or a redo would give away.
pub(super) fn check_reversal(target: &Entry, audience: Audience) -> Result<(), Error> {
    use Event::{Aliased, Amended, EditedByHand, Hid, Recast, Relabelled, Renamed, Veiled};
    refuse_any(&target.events, audience, |event| {
        matches!(event, Hid { .. } | Veiled { .. } | Amended { .. } | EditedByHand)
            || matches!(event, Renamed { .. } | Relabelled { .. } | Aliased { .. } | Recast { .. })
    })
}

fn refuse_any(
    events: &[Event],
    audience: Audience,
    is_secret: impl Fn(&Event) -> bool,
) -> Result<(), Error> {
    if audience == Audience::Players && events.iter().any(is_secret) {
        return Err(Error::refused(GM_ONLY.to_owned()));
    }
    Ok(())
}

//! Words that are about to be shown to players, and that name someone whom they have not met.

use super::View;
use crate::rules::{
    Action, Cast, Character, Destination, Event, Id, Plan, Prep, StoryEvent, prose,
};

impl View {
    /// What to ask the GM before an action that would give a name away.
    pub fn warning(&self, action: &Action) -> Option<String> {
        let page = |id: Id| {
            let page = self.gm_only.pages.get(id)?;
            self.naming(&format!("{}\n\n{}", page.title, page.text), None)
        };
        match action {
            Action::All(actions) => actions.iter().find_map(|it| self.warning(it)),
            Action::Handout(Some(id)) | Action::Hide(id, false) => page(*id),
            Action::Find(text, true) | Action::Jot(Prep::Aloud(Some(text))) => {
                self.naming(text, None)
            }
            Action::Prep(plan, Prep::Aloud(Some(text))) => {
                self.naming(text, None).filter(|_| self.gm_only.script.plan == Some(*plan))
            }
            Action::Scene(title) | Action::Split(Destination::New(title), _) => {
                self.naming(title, None)
            }
            Action::Start(id) | Action::Split(Destination::Prepared(id), _) => {
                let plan = self.plan(*id)?;
                let aloud = plan.aloud.as_deref().unwrap_or_default();
                self.naming(&format!("{}\n\n{aloud}", plan.title), Some(plan))
            }
            _ => None,
        }
    }

    fn naming(&self, markdown: &str, starting: Option<&Plan>) -> Option<String> {
        let stays = |it: &Character| !starting.is_some_and(|plan| plan.reveals(it));
        let who = self.cast.hidden_named_among(&prose::for_players(markdown)?, stays)?;
        Some(format!("This names {}, who is hidden from the players", self.cast.get(who)?.name()))
    }
}

/// The same after the fact, for a command that could not be asked.
pub(super) fn reminder(cast: &Cast, event: &Event) -> Option<String> {
    let words = match event {
        Event::Story(StoryEvent::Read { text, .. } | StoryEvent::Found { text, .. }) => {
            text.to_string()
        }
        Event::Scene { title } => title.to_string(),
        Event::Story(StoryEvent::HandedOut { title, text, .. }) => format!("{title}\n{text}"),
        _ => return None,
    };
    let name = cast.get(cast.hidden_named_in(&words)?)?.name();
    Some(format!("Players can now read the name of {name}, who is hidden; undo takes it back"))
}

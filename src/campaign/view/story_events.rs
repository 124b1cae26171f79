//! Cuts, clues and handouts in words.

use super::{
    Presenter,
    Tone::{self, Bookkeeping, Moment, Play},
    list,
    story::handout_words,
    wording::{Wording, said},
};
use crate::table::StoryEvent;

impl Presenter<'_> {
    pub(super) fn story(self, event: &StoryEvent) -> Wording {
        match event {
            StoryEvent::Split { who } => {
                // Whoever is hidden goes unmentioned, so that the line is the same for everyone.
                let seen = who.iter().filter(|&&it| self.is_seen(it));
                let names: Vec<String> = seen.map(|&it| self.name(it).into_owned()).collect();
                let verb = if names.len() == 1 { "splits" } else { "split" };
                said(Play, format!("{} {verb} off", list(&names))).public_if(!names.is_empty())
            }
            StoryEvent::Cut { title } => said(Tone::Scene, format!("Cut to {title}")).public(),
            StoryEvent::Moved { who, title } => {
                said(Play, format!("{} goes to {title}", self.name(*who)))
                    .public_if(self.is_seen(*who))
            }
            StoryEvent::Ended { title } => {
                said(Bookkeeping, format!("The scene {title} ends")).public()
            }
            StoryEvent::Read { mark, text } => self.marked(*mark, Tone::Note, text.to_string()),
            StoryEvent::Found { mark, text } => {
                self.marked(*mark, Moment, format!("Found out: {text}"))
            }
            StoryEvent::Unfound { text } => {
                said(Bookkeeping, format!("Not found after all: {text}"))
            }
            StoryEvent::Wrote { title } => said(Bookkeeping, format!("In the notebook: {title}")),
            StoryEvent::HandedOut { mark, title, text, picture } => {
                let words = handout_words(text.as_deref().unwrap_or_default(), *picture);
                self.marked(*mark, Moment, format!("Handout: {title}\n{words}"))
            }
            StoryEvent::Pictured { mark, .. } => {
                self.marked(*mark, Play, "A picture is shown".into())
            }
            StoryEvent::TookDown => said(Bookkeeping, "The handout is taken down"),
            StoryEvent::Wrapped { title } => said(Moment, format!("So ends {title}")).public(),
        }
    }
}

//! Asking before players are shown something, as no undo can make them forget it.

use crate::{
    campaign::view::{Exposure, HiddenNames, View},
    screen::app::{
        component::Intent,
        components::menu::{Item, Menu},
        display::Paragraph,
        effect::{Effect, SeatOrder},
    },
    table::{
        Action, Attachment, Destination, Id, Page, PageDraft, Prep, Text,
        prose::{self, Medium},
    },
};

/// Some Markdown that is about to reach the players.
#[derive(Clone)]
pub(super) enum Sight {
    Page(Page),
    Aloud(Id, Text),
    Clue(Text),
}

/// A page always does, the first time. A clue or a scene is chosen from a list that shows its
/// words, so it does only if players will get other words than those.
pub(in crate::screen::app) fn needs_a_look(view: &View, effect: &Effect) -> bool {
    let needs = |sight: &Sight| matches!(sight, Sight::Page(_)) || sight.parts() > 0;
    sights(view, effect).iter().any(needs)
        || !named(view, effect).is_empty()
        || scene_picture(view, effect).is_some()
}

/// `rest` follows the effect, if the GM goes on with it.
pub(in crate::screen::app) fn ask_to_show(view: &View, effect: Effect, rest: Intent) -> Menu {
    let (mut intro, sights) = (named(view, &effect), sights(view, &effect));
    for sight in &sights {
        if let Sight::Page(page) = sight {
            let title = prose::title(&page.title).map_or("A Handout".into(), |it| it.to_string());
            intro.extend((!is_handout(view, page)).then(|| {
                Paragraph::Heading("This page is not a handout, and may be your own notes.".into())
            }));
            intro.push(Paragraph::Heading(title));
            intro.extend(page.picture.as_ref().map(picture_line));
        }
        intro.extend(sight.paragraphs());
    }
    intro.extend(scene_picture(view, &effect).map(picture_line));
    let go_on = Intent::Cleared(effect.clone()).then(rest.clone());
    let mut keys = vec![Item::new('y', "show it", go_on)];
    // A private handout has its words already, and cannot take a part that is let through.
    if let ([sight], Some(_)) = (&sights[..], effect.request(view)) {
        keys.extend(sight.keys(|text| {
            let effect = match sight {
                Sight::Clue(_) => Effect::Submit(Action::Find(text, true).into()),
                _ => effect.clone(),
            };
            let rest = rest.clone();
            Intent::later(move |view| ask_to_show(view, effect.clone(), rest.clone()))
        }));
    }
    Menu { intro, keys, ..Menu::new("Players will read this", Vec::new()) }
}

impl Sight {
    fn source(&self) -> (&Text, Medium) {
        match self {
            Self::Page(page) => (&page.text, Medium::Handout),
            Self::Aloud(_, text) => (text, Medium::Aloud),
            Self::Clue(text) => (text, Medium::Clue),
        }
    }

    fn runs(&self) -> Vec<prose::Run> {
        let (text, medium) = self.source();
        // Prep leaves a page that is only a picture with the Markdown that embedded it.
        let is_whole = |embed: &prose::Embed| embed.range.len() == text.len();
        if matches!(self, Self::Page(Page { picture: Some(_), .. }))
            && prose::embeds(text, medium).iter().any(is_whole)
        {
            return Vec::new();
        }
        prose::runs(text, medium)
    }

    fn parts(&self) -> usize {
        self.runs().iter().filter(|run| run.kept_back.is_some()).count()
    }

    pub fn paragraphs(&self) -> Vec<Paragraph> {
        let mut all = vec![Paragraph::Shown(self.runs())];
        if self.parts() > 0 {
            all.push(Paragraph::Heading(
                "What is dim is kept back. Its number lets it through.".into(),
            ));
        }
        all
    }

    /// A digit for each part that is kept back, which rewrites the text so that it is not.
    /// `then` gives what follows that, from the new text.
    pub fn keys(&self, then: impl Fn(Text) -> Intent) -> Vec<Item> {
        let ((old, medium), parts) = (self.source(), self.parts());
        let key = |(part, digit)| {
            let text = Text::new(&prose::let_through(old, medium, part)?).ok()?;
            let label = if part == 0 { "let through" } else { "" };
            Some(Item::new(
                digit,
                label,
                Intent::submit(self.rewritten(text.clone())).then(then(text)),
            ))
        };
        (0..parts).zip('1'..='9').filter_map(key).collect()
    }

    fn rewritten(&self, text: Text) -> Action {
        match self {
            Self::Page(page) => {
                Action::Page(PageDraft { title: page.title.clone(), page: Some(page.id), text })
            }
            Self::Aloud(plan, _) => Action::Prep(*plan, Prep::Aloud(Some(text))),
            Self::Clue(old) => {
                Action::All([Prep::DropClue(old.clone()), Prep::Clue(text)].map(Action::Jot).into())
            }
        }
    }
}

pub(in crate::screen::app) fn ask_to_name(exposure: Exposure, go_on: Intent) -> Menu {
    let names = Paragraph::Heading(format!("This {}.", exposure.fault()));
    let texts = exposure.texts.iter().flat_map(|text| Paragraph::lines(text));
    Menu {
        intro: [names].into_iter().chain(texts).collect(),
        keys: vec![Item::new('y', "show it all the same", go_on)],
        ..Menu::new("Show it all the same?", Vec::new())
    }
}

/// What an effect would show for the first time.
fn sights(view: &View, effect: &Effect) -> Vec<Sight> {
    match effect {
        Effect::Seats(SeatOrder::Write { page: Some((id, _)), .. }) => {
            new_page(view, *id).into_iter().collect()
        }
        _ => effect
            .request(view)
            .iter()
            .filter_map(|it| it.action())
            .flat_map(|it| shown_by(view, it))
            .collect(),
    }
}

fn shown_by(view: &View, action: &Action) -> Vec<Sight> {
    let sight = match action {
        // Rewording a clue that has been found finds it again, in words that were just typed.
        Action::All(actions) => {
            let all = actions.iter().flat_map(|action| shown_by(view, action));
            return all.filter(|sight| !matches!(sight, Sight::Clue(_))).collect();
        }
        Action::Handout(Some(id)) | Action::Hide(id, false) => new_page(view, *id),
        Action::Find(clue, true) => Some(Sight::Clue(clue.clone())),
        Action::Start(id) | Action::Split(Destination::Prepared(id), _) => {
            let plan = view.plan(*id).filter(|plan| plan.told.is_none());
            plan.and_then(|plan| Some(Sight::Aloud(*id, plan.aloud.clone()?)))
        }
        _ => None,
    };
    sight.into_iter().collect()
}

/// The picture of a scene that an effect would put before the players.
fn scene_picture<'v>(view: &'v View, effect: &Effect) -> Option<&'v Attachment> {
    let live = view.gm_only.script.plan;
    let (plan, is_asked_for) = match *effect.request(view)?.action()? {
        Action::Start(id) | Action::Split(Destination::Prepared(id), _) => (id, false),
        Action::Jot(Prep::RevealPicture(true)) => (live?, true),
        Action::Prep(id, Prep::RevealPicture(true)) if live == Some(id) => (id, true),
        _ => return None,
    };
    view.plan(plan)?.picture.as_ref().filter(|picture| is_asked_for || !picture.waits)
}

fn picture_line(picture: &Attachment) -> Paragraph {
    Paragraph::Definition(
        "They see".into(),
        format!("the picture {}, without its name", picture.name),
    )
}

fn new_page(view: &View, id: Id) -> Option<Sight> {
    view.gm_only.pages.get(id).filter(|page| !view.is_handed_out(page)).cloned().map(Sight::Page)
}

fn is_handout(view: &View, page: &Page) -> bool {
    page.section.as_ref().is_some_and(|section| section.is("Handouts"))
        || view.story.handout(page.id).is_some()
        || view.gm_only.plans.iter().any(|plan| plan.handouts.contains(&page.id))
}

/// A private handout is no action, so nothing else looks for hidden names in it.
fn named(view: &View, effect: &Effect) -> Vec<Paragraph> {
    let Effect::Seats(SeatOrder::Write { page: Some((_, title)), text, .. }) = effect else {
        return Vec::new();
    };
    let hidden = HiddenNames::of(&view.cast);
    let named = hidden.named_in(&format!("{title}\n{text}")).into_iter();
    named.map(|name| Paragraph::Heading(format!("This names {name}, who is hidden."))).collect()
}

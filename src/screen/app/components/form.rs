//! A form in a box of its own.

use crossterm::event::{KeyCode, KeyEvent};

use crate::{
    campaign::view::View,
    command::{Form, Offer, Typing},
    screen::app::{
        component::{Component, Context, Intent},
        display::{Display, Hint},
        drafts::Draft,
        effect::{Effect, Report},
        input::control,
        question::Questionnaire,
    },
};

#[derive(Clone)]
struct FormBox(Questionnaire);

/// Asks whatever the form still needs, and then does what it comes to.
pub(crate) fn ask(title: impl Into<String>, form: Form<Intent>) -> Intent {
    opened(form, |question| Questionnaire::new(title, question))
}

/// The same for something that may be secret. The two forms ask the same questions, and a switch
/// says which of them gets the answers.
pub(in crate::screen::app) fn ask_with_switch(
    title: impl Into<String>,
    forms: [Form<Intent>; 2],
    is_secret: bool,
) -> Intent {
    let [public, secret] = forms.map(|form| match form {
        Form::Done(intent) => Form::choose("ready", [Offer::new("go ahead", intent)]),
        form => form,
    });
    opened(public, |question| Questionnaire::new(title, question).with_switch(secret, is_secret))
}

fn opened(
    form: Form<Intent>,
    begin: impl FnOnce(crate::command::Question<Intent>) -> Questionnaire,
) -> Intent {
    match form {
        Form::Done(intent) => intent,
        Form::Ask(question) => Intent::open(FormBox(begin(*question))),
        Form::Lacks(label) => Intent::refuse(format!("There is no {label} for that now")),
        Form::Refused(why) => Intent::Refuse(why),
    }
}

impl Component for FormBox {
    fn display(&self, _: &View) -> Display {
        Display::List(Box::new(self.0.display()))
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        self.0.hints()
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        match (self.0.typed(Typing::Text), self.0.typed(Typing::Path)) {
            (Some(text), _) if control(key) == Some('o') => {
                Intent::Edit { title: self.0.heading(), text: text.to_owned() }
            }
            (_, Some(path)) if key.code == KeyCode::Tab => Effect::Complete(path.to_owned()).into(),
            _ => self.0.key(key, context),
        }
    }

    fn fill(&mut self, text: &str) -> Option<Intent> {
        self.0.typed(Typing::Text)?;
        self.0.rewrite(text, Vec::new());
        Some(Intent::Nothing)
    }

    fn receive(&mut self, report: &Report, _: &View) {
        if let (Report::Completed { path, names }, Some(_)) = (report, self.0.typed(Typing::Path)) {
            self.0.rewrite(path, names.clone());
        }
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        self.0.click(place, context)
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        Some(self.0.paste(text))
    }

    fn drafts(&self) -> Vec<(String, Draft)> {
        self.0.drafts()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        self.0.begin(context)
    }
}

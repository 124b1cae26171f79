//! A form in a box of its own.

use crossterm::event::KeyEvent;

use crate::{
    app::{
        component::{Component, Context, Intent, Purpose},
        display::{Display, Hint},
        input::control,
        question::{Progress, Questionnaire},
    },
    command::Form,
    view::View,
};

#[derive(Clone)]
struct FormBox {
    questions: Questionnaire<Intent>,
    purpose: Purpose,
}

/// Asks whatever the form still needs, and then does what it comes to.
pub(in crate::app) fn ask(title: impl Into<String>, form: Form<Intent>) -> Intent {
    ask_for(Purpose::Other, title, form)
}

pub(in crate::app) fn ask_for(
    purpose: Purpose,
    title: impl Into<String>,
    form: Form<Intent>,
) -> Intent {
    match form {
        Form::Done(intent) => intent,
        Form::Ask(question) => {
            Intent::open(FormBox { questions: Questionnaire::new(title, *question), purpose })
        }
        Form::Lacks(label) => Intent::refuse(format!("There is no {label} for that now")),
        Form::Refused(why) => Intent::Refuse(why),
    }
}

impl Component for FormBox {
    fn display(&self, _: &View) -> Display {
        Display::List(Box::new(self.questions.display()))
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        self.questions.hints()
    }

    fn key(&mut self, key: KeyEvent, context: &mut Context<'_>) -> Intent {
        match self.questions.long_text().filter(|_| control(key) == Some('o')) {
            Some(text) => Intent::Edit { title: self.questions.heading(), text: text.to_owned() },
            None => self.questions.key(key, context).into(),
        }
    }

    fn fill(&mut self, text: &str) -> Option<Intent> {
        self.questions.long_text()?;
        self.questions.rewrite(text);
        Some(Intent::Nothing)
    }

    fn click(&mut self, place: usize, context: &mut Context<'_>) -> Intent {
        self.questions.click(place, context).into()
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        Some(self.questions.paste(text).into())
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn opened(&mut self, context: &mut Context<'_>) -> Intent {
        self.questions.begin(context).into()
    }

    fn purpose(&self) -> Purpose {
        self.purpose
    }
}

impl From<Progress<Intent>> for Intent {
    fn from(progress: Progress<Intent>) -> Self {
        match progress {
            Progress::Waiting => Self::Nothing,
            Progress::Note(note) => Self::Say(note.to_owned()),
            Progress::Done(intent) => intent.closing(),
            Progress::Refused(why) => Self::Refuse(why),
            Progress::Cancelled => Self::Close,
        }
    }
}

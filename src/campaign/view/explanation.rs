//! What went wrong and, apart from it, what to do about it, which differs between interfaces.

use std::fmt;

/// It displays as the command line says it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    cause: String,
    advice: Option<Box<Advice>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Advice {
    /// Makes sense wherever it is read.
    General(String),
    /// Only the GM can follow it: at the prompt, and on the screen if it has words for that.
    ForTheGm { typed: String, on_screen: Option<String> },
}

/// An explanation with no advice yet.
pub fn because(cause: impl Into<String>) -> Explanation {
    Explanation { cause: cause.into(), advice: None }
}

impl Explanation {
    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(Advice::General(advice.into()).into()), ..self }
    }

    /// Advice that names a command, and so is left off away from the prompt.
    pub fn advise_typing(self, typed: impl Into<String>) -> Self {
        let advice = Advice::ForTheGm { typed: typed.into(), on_screen: None };
        Self { advice: Some(advice.into()), ..self }
    }

    /// Advice for the GM, as the prompt words it and as the screen does.
    pub fn advise_gm(self, typed: impl Into<String>, on_screen: impl Into<String>) -> Self {
        let advice = Advice::ForTheGm { typed: typed.into(), on_screen: Some(on_screen.into()) };
        Self { advice: Some(advice.into()), ..self }
    }

    pub fn on_screen(&self) -> String {
        self.with(self.advice.as_deref().and_then(|advice| match advice {
            Advice::General(words) => Some(words.as_str()),
            Advice::ForTheGm { on_screen, .. } => on_screen.as_deref(),
        }))
    }

    pub fn on_a_phone(&self) -> String {
        self.with(self.advice.as_deref().map(|advice| match advice {
            Advice::General(words) => words,
            Advice::ForTheGm { .. } => "ask the GM",
        }))
    }

    fn with(&self, advice: Option<&str>) -> String {
        advice.map_or_else(|| self.cause.clone(), |advice| format!("{}; {advice}", self.cause))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = self.advice.as_deref().map(|advice| match advice {
            Advice::General(words) | Advice::ForTheGm { typed: words, .. } => words.as_str(),
        });
        f.write_str(&self.with(advice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn everywhere(it: Explanation) -> [String; 3] {
        [it.to_string(), it.on_screen(), it.on_a_phone()]
    }

    #[test]
    fn each_interface_gets_only_advice_that_can_be_followed_there() {
        let short = || because("Ada is short");
        assert_eq!(everywhere(short().advise("wait")), ["Ada is short; wait"; 3]);
        assert_eq!(
            everywhere(short().advise_gm("`pp` gives more", "g gives more")),
            [
                "Ada is short; `pp` gives more",
                "Ada is short; g gives more",
                "Ada is short; ask the GM"
            ]
        );
    }

    #[test]
    fn a_name_is_never_taken_for_advice() {
        let odd = because("Salt; `Pepper` is dead").advise_typing("`in` overrules it");
        assert_eq!(odd.on_screen(), "Salt; `Pepper` is dead");
    }
}

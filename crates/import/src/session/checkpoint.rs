//! All that the user has said during a visit. The page holds a copy, from which a new worker takes up the work.

use serde::{Deserialize, Serialize};

use crate::doubt::Decisions;
use crate::screen::{Amendment, Answers};

#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    pub files: Vec<Listed>,
    pub settings: Vec<Setting>,
    pub decisions: Decisions,
    /// The file whose choices the user asked to see again.
    pub reviewed: Option<u32>,
    /// How many questions have been answered or dismissed.
    pub replies: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Listed {
    pub id: u32,
    pub name: String,
    pub answers: Answers,
    pub recalled: bool,
    /// Whether it has ever been read to the end.
    pub is_measured: bool,
    pub amendments: Vec<Amendment>,
    /// The words of the warnings that the user has looked into and accepted.
    pub accepted: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub id: String,
    pub text: String,
    /// The files that it was typed for. It goes with the last of them.
    pub files: Vec<u32>,
}

impl Checkpoint {
    /// Text that is no checkpoint, such as the empty one of a first request, starts a new visit.
    pub fn parse(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    pub fn file(&mut self, id: u32) -> Option<&mut Listed> {
        self.files.iter_mut().find(|file| file.id == id)
    }

    pub fn set(&mut self, id: &str, text: &str, files: Vec<u32>) {
        self.settings.retain(|setting| setting.id != id);
        self.settings.push(Setting {
            id: id.into(),
            text: text.into(),
            files,
        });
    }

    pub fn typed(&self) -> Answers {
        let pair = |setting: &Setting| (setting.id.clone(), setting.text.clone());
        self.settings.iter().map(pair).collect()
    }

    /// Removes a file, and all that was said about it alone.
    pub fn remove(&mut self, id: u32) {
        self.files.retain(|file| file.id != id);
        self.reviewed.take_if(|reviewed| *reviewed == id);
        self.settings.retain(|setting| setting.files != [id]);
        for setting in &mut self.settings {
            setting.files.retain(|file| *file != id);
        }
    }
}

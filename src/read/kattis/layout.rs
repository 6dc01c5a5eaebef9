//! The folders of judged tests, with the settings that each inherits.

use crate::read::yaml::Yaml;

/// The settings of a folder or a test, after those of the folders around it.
#[derive(Clone, Default)]
pub struct Settings(Vec<Yaml>);

/// A folder of tests that solutions are judged on, in the order of judging.
pub struct Layout {
    /// Its path under `data/`.
    pub name: String,
    /// Its own settings file.
    pub own: Option<Yaml>,
    pub settings: Settings,
    pub items: Vec<Item>,
}

pub enum Item {
    Test(usize),
    Folder(Layout),
}

/// What reports call the group in this folder.
pub fn group_name(folder: &str) -> &str {
    folder.strip_prefix("secret/").unwrap_or(folder)
}

impl Settings {
    pub fn with(&self, own: Option<&Yaml>) -> Settings {
        Settings(self.0.iter().chain(own).cloned().collect())
    }

    /// The innermost value of any of these keys. A null there hides an outer value.
    pub fn get(&self, keys: &[&str]) -> Option<&Yaml> {
        let found = self
            .0
            .iter()
            .rev()
            .find_map(|layer| keys.iter().find_map(|key| layer.entry(key)));
        found.filter(|value| !value.is_null())
    }
}

impl Layout {
    pub fn folders(&self) -> impl Iterator<Item = &Layout> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Test(_) => None,
        })
    }

    /// Its tests and those of the folders inside it.
    pub fn tests(&self) -> Vec<usize> {
        let of_item = |item: &Item| match item {
            Item::Test(test) => vec![*test],
            Item::Folder(folder) => folder.tests(),
        };
        self.items.iter().flat_map(of_item).collect()
    }

    /// Whether the settings of this folder, or of one inside it, pass `test`.
    pub fn any_settings(&self, test: &dyn Fn(&Yaml) -> bool) -> bool {
        self.own.as_ref().is_some_and(test)
            || self.folders().any(|folder| folder.any_settings(test))
    }
}

//! A table whose layout and roles are settled, which is what every reader starts from.

use super::layout::Layout;
use super::roles::Role;
use super::rows::Rows;
use crate::problem::Stop;
use crate::read::source::Source;
use crate::tags::Tagger;

pub struct Table<'a> {
    pub source: &'a dyn Source,
    pub layout: Layout,
    pub roles: Vec<Role>,
}

impl Table<'_> {
    pub fn rows(&self) -> Result<Rows<'_>, Stop> {
        Rows::open(self.source, &self.layout)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    pub fn uses(&self, column: usize) -> bool {
        self.roles
            .get(column)
            .is_some_and(|&role| role != Role::Ignore)
    }

    /// The columns that say whose a row is, each after its digest.
    pub fn tagged_columns(&self, tags: &mut Tagger) -> Vec<(u64, usize)> {
        let columns = self.columns(|role| role == Role::Ignore);
        let kept = |column: usize| Some((tags.column(&self.layout.names[column])?, column));
        columns.into_iter().filter_map(kept).collect()
    }

    pub fn columns(&self, wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.roles.len())
            .filter(|&column| wanted(self.roles[column]))
            .collect()
    }
}

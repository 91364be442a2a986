//! Whose a job or a series is: its account, its namespace and the like, by which hours are charged.
//!
//! A file's usual columns are kept as it is read. Any other may hold a value for each of a million rows, so it is only
//! listed, and the file is read again if the user picks it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::digest::digest;
use crate::metrics::squeezed;
use crate::read::typed_gpus;

pub const ACCOUNT: &str = "account";
pub const NAMESPACE: &str = "namespace";
pub const GPU_TYPE: &str = "gpu_type";

/// Each usual column's id, its name in a sentence, and what files call it. The first that a file has is its default.
#[rustfmt::skip]
const USUAL: [(&str, &str, &str); 11] = [
    (ACCOUNT, "account", "account accountname"),
    (NAMESPACE, "namespace", "namespace"),
    ("project", "project", "project"),
    ("team", "team", "team"),
    ("department", "department", "department"),
    ("user", "user", "user username login euser"),
    ("group", "group", "group egroup"),
    ("partition", "partition", "partition queue"),
    ("pod", "pod", "pod podname"),
    ("hpc_job", "job", "hpcjob"),
    (GPU_TYPE, "GPU type", "gputype gpumodel gpuname resourcelistgputype resourcelistgpumodel"),
];
/// Those before this one in [`USUAL`] name who is to pay.
const FIRST_NON_PAYER: usize = 7;
/// What stands for no value. `NA` and `none` may well be a group's name.
const BLANKS: [&str; 6] = ["", "-", "n/a", "[n/a]", "null", "(null)"];
/// Columns that say which job a row is, or how it ended, and not whose it is.
const OF_ONE_JOB: &str = "jobid jobidraw state jobstate status exitcode exitstatus derivedexitcode";
const MOST_COLUMNS: usize = 300;
const LONGEST_NAME: usize = 200;

/// The digest of some [`Tags`]. Equal tags have an equal one in every file.
pub type TagsId = u64;
pub const UNTAGGED: TagsId = 0;

#[derive(Clone)]
pub struct Column {
    pub id: String,
    pub name: String,
    /// Its place among the usual ones. All others come last.
    pub rank: usize,
    pub is_kept: bool,
    digest: u64,
}

#[derive(Default)]
pub struct Tags {
    /// With the digests of their columns.
    values: Vec<(u64, Box<str>)>,
    /// The types that Slurm names, with the GPUs of each.
    pub gpus: Vec<(String, f64)>,
}

/// One file's.
#[derive(Default)]
pub struct Tagger {
    /// The id of the column that the user picked.
    wanted: String,
    pub columns: Vec<Column>,
    /// Places in `columns`, by each name that was met.
    places: HashMap<String, usize>,
    pub all: HashMap<TagsId, Tags>,
}

impl Column {
    pub fn named(name: &str) -> Self {
        let bare: String = squeezed(name).collect();
        let usual = USUAL
            .iter()
            .position(|it| it.2.split(' ').any(|known| known == bare));
        let (id, name) = match usual {
            Some(rank) => (USUAL[rank].0.into(), USUAL[rank].1),
            None => (name.to_lowercase(), name),
        };
        Self {
            digest: digest(id.as_str()),
            id,
            name: name.into(),
            rank: usual.unwrap_or(USUAL.len()),
            is_kept: usual.is_some(),
        }
    }

    pub fn can_name_a_group(&self) -> bool {
        let bare: String = squeezed(&self.name).collect();
        OF_ONE_JOB.split(' ').all(|name| name != bare)
    }

    pub fn names_a_payer(&self) -> bool {
        self.rank < FIRST_NON_PAYER
    }
}

impl Tags {
    /// Empty if it has none.
    pub fn get(&self, column: &Column) -> &str {
        let found = self
            .values
            .iter()
            .find(|(digest, _)| *digest == column.digest);
        found.map_or("", |(_, value)| value)
    }
}

impl Tagger {
    pub fn new(wanted: &str) -> Self {
        Self {
            wanted: wanted.into(),
            ..Self::default()
        }
    }

    /// Lists a column, and gives its digest if its values are kept.
    pub fn column(&mut self, name: &str) -> Option<u64> {
        let place = match self.places.get(name) {
            Some(&place) => place,
            None if name.is_empty() || self.columns.len() == MOST_COLUMNS => return None,
            None => {
                let mut column = Column::named(name);
                column.is_kept |= column.id == self.wanted;
                self.places.insert(name.into(), self.columns.len());
                self.columns.push(column);
                self.columns.len() - 1
            }
        };
        let column = &self.columns[place];
        column.is_kept.then_some(column.digest)
    }

    /// Lists a column, and says whether the user picked it. For columns that cost too much to keep unasked.
    pub fn column_on_request(&mut self, name: &str) -> bool {
        let mut column = Column::named(name);
        column.is_kept = column.id == self.wanted;
        let is_wanted = column.is_kept;
        self.columns.push(column);
        is_wanted
    }

    /// Each type of GPU that the file's jobs name, as often as its tags do.
    pub fn gpu_types(&self) -> impl Iterator<Item = &str> {
        let column = Column::named(GPU_TYPE);
        let names = self.all.values().flat_map(move |tags| {
            let typed = tags.gpus.iter().map(|(name, _)| name.as_str());
            typed.chain([tags.get(&column)])
        });
        names.filter(|name| !name.is_empty())
    }

    /// Whether the file must be read again to be grouped by this column.
    pub fn has_passed_over(&self, id: &str) -> bool {
        let mut named = self
            .columns
            .iter()
            .filter(|column| column.id == id)
            .peekable();
        named.peek().is_some() && named.all(|column| !column.is_kept)
    }

    /// For a source that names each value.
    pub fn tag_pairs<'a>(
        &mut self,
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
        tres: &str,
    ) -> TagsId {
        let kept = pairs.filter_map(|(name, value)| Some((self.column(name)?, value.as_bytes())));
        let kept: Vec<_> = kept.collect();
        self.tag(kept.iter().copied(), tres.as_bytes())
    }

    /// `cells` are by the digests of their columns. `tres` is Slurm's list of resources, if there is one.
    pub fn tag<'a>(
        &mut self,
        cells: impl Iterator<Item = (u64, &'a [u8])> + Clone,
        tres: &[u8],
    ) -> TagsId {
        let is_typed_gpu = |entry: &&[u8]| entry.contains(&b':');
        let typed = || tres.split(|&byte| byte == b',').filter(is_typed_gpu);
        let mut hasher = DefaultHasher::new();
        cells.clone().for_each(|cell| cell.hash(&mut hasher));
        typed().for_each(|entry| entry.hash(&mut hasher));
        let id = hasher.finish();
        self.all.entry(id).or_insert_with(|| Tags {
            values: cells
                .filter_map(|(column, cell)| Some((column, name_in(cell)?)))
                .collect(),
            gpus: typed_gpus(&String::from_utf8_lossy(tres).to_ascii_lowercase()),
        });
        id
    }
}

/// Bytes that are not UTF-8 are taken as Latin-1, so that two such names do not become one.
fn name_in(cell: &[u8]) -> Option<Box<str>> {
    let name: String = match str::from_utf8(cell) {
        Ok(name) => name.trim().chars().take(LONGEST_NAME).collect(),
        Err(_) => cell
            .iter()
            .take(LONGEST_NAME)
            .copied()
            .map(char::from)
            .collect(),
    };
    let is_blank = BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(&name));
    (!is_blank).then(|| name.into())
}

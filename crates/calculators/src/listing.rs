//! The calculators that there are. A page loads some only when they are first asked for, so a
//! listing holds all that must be known before that.

use std::sync::OnceLock;

use model::Calculator;

/// Who has a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    User,
    Seller,
    Server,
}

impl Asker {
    pub const ALL: [Self; 3] = [Self::User, Self::Seller, Self::Server];

    pub fn heading(self) -> &'static str {
        match self {
            Self::User => "If you use GPUs",
            Self::Seller => "If you sell GPU-hours",
            Self::Server => "If you serve a model",
        }
    }
}

#[derive(Debug)]
pub struct Listing {
    pub id: &'static str,
    pub question: &'static str,
    /// What its answer holds.
    pub summary: &'static str,
    /// The start page has none.
    pub asker: Option<Asker>,
    pub(crate) calculator: OnceLock<&'static Calculator>,
}

const fn listing(
    id: &'static str,
    question: &'static str,
    summary: &'static str,
    asker: Option<Asker>,
) -> Listing {
    Listing {
        id,
        question,
        summary,
        asker,
        calculator: OnceLock::new(),
    }
}

pub static START: Listing = listing("start", "Start", "", None);
pub static LADDER: Listing = listing(
    "ladder",
    "Does my node pay?",
    "Profit a month, and the rate and use that break even",
    Some(Asker::Seller),
);
pub static PLAN: Listing = listing(
    "plan",
    "Does the business pay?",
    "Batches, contracts and loans: value, cash to raise and debt cover",
    Some(Asker::Seller),
);
pub static FLEET: Listing = listing(
    "fleet",
    "Own or rent?",
    "The same answer on your own prices, and how many to own",
    Some(Asker::User),
);
pub static FEE: Listing = listing(
    "fee",
    "Is the fee worth it?",
    "What a tool must recover to pay for itself",
    Some(Asker::User),
);
pub static SERVING: Listing = listing(
    "serving",
    "How many GPUs for a model?",
    "And which is cheapest: an API, a host, renting or owning",
    Some(Asker::Server),
);
pub static INFERENCE: Listing = listing(
    "inference",
    "One server: self-host or API?",
    "For one server whose speed you know",
    Some(Asker::Server),
);

/// A site with no start page opens on the one after it.
pub static LISTINGS: &[&Listing] = &[&START, &LADDER, &PLAN, &FLEET, &FEE, &SERVING, &INFERENCE];

impl Listing {
    /// For an id from outside: a link, a file or a host.
    pub fn find(id: &str) -> Option<&'static Self> {
        LISTINGS.iter().copied().find(|listing| listing.id == id)
    }

    pub fn of(calculator: &Calculator) -> &'static Self {
        Self::find(calculator.id).expect("every calculator is listed")
    }

    /// The question that a reader of this one may really have, after the words that lead to it.
    pub fn neighbour(&self) -> Option<(&'static str, &'static Self)> {
        match self {
            _ if *self == SERVING => {
                Some(("For one server whose speed you know, see ", &INFERENCE))
            }
            _ if *self == INFERENCE => Some((
                "To start from a model’s name, with peaks, growth and renting, see ",
                &SERVING,
            )),
            _ => None,
        }
    }

    pub fn is(&self, calculator: &Calculator) -> bool {
        self.id == calculator.id
    }
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Makes a calculator known to links, files and storage.
pub fn load(calculator: &'static Calculator) {
    _ = Listing::of(calculator).calculator.set(calculator);
}

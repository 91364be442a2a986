//! A cluster's cost, charged to the groups that used it.
//!
//! The import measures the [`Usage`]: the hours that each group held in each month. The [`Books`] hold all that the
//! user has said, and the closed months. Together they give one period's [`Charges`], whose [`Bill`] divides the cost
//! to the cent, and the [`Year`] to date. [`report`] and [`ledger`] write those out.

mod bill;
mod books;
mod closed;
mod cost;
mod fleet;
mod gpu_types;
mod group;
pub mod ledger;
mod month;
mod paid;
mod period;
mod rent;
pub mod report;
pub mod rounding;
mod setting;
mod usage;
mod year;

pub use bill::{Bill, Missing};
pub use books::{Books, Idle};
pub use closed::{Closed, Line, Standing};
pub use cost::{Cost, CostSource};
pub use fleet::Fleet;
pub use gpu_types::GpuType;
pub use group::Group;
pub use month::Month;
pub use paid::Paid;
pub use period::{Charges, Policy};
pub use rent::{Rent, RentSource};
pub use setting::{Setting, id_for_type};
pub use usage::{Grouping, Held, Loss, Period, Usage, Warning};
pub use year::{Papers, Year, YearGroup, YearMonth};

//! The business plan's own page: its rows as small spreadsheets, its solvers and its statements.

mod batch_tools;
mod cell;
mod revision;
mod solvers;
mod statements;
mod table;
mod terms;

use batch_tools::BatchTools;
use calculators::plan::PLAN;
use calculators::plan::editing::Table;
use leptos::prelude::*;
pub use solvers::PlanOverview;
use solvers::ToTheSolvers;
pub use statements::Statements;
use table::RowsTable;
use terms::Terms;

use crate::answer::{Answer, CallToAction};
use crate::import::DropZone;
use crate::in_turn::InTurn;
use crate::open::use_open;
use crate::report::Blocks;
use crate::shell::settings::Settings;
use crate::views::Views;

#[component]
pub fn PlanPage() -> impl IntoView {
    let later = use_open().later;
    let timeline =
        Signal::derive(move || PLAN.0.timeline(&later.scenario.read(), &later.now.read()));
    view! {
        <div class="plan">
            <Answer>
                <ToTheSolvers />
                <CallToAction />
            </Answer>
            <InTurn once_shown=true>
                <section class="card inputs" aria-label="Inputs">
                    <RowsTable table=Table::Batches>
                        <BatchTools />
                    </RowsTable>
                    <div class="side-by-side">
                        <InTurn><RowsTable table=Table::Contracts /></InTurn>
                        <section class="timeline stack">
                            <h2>"Timeline"</h2>
                            <InTurn><Blocks blocks=timeline /></InTurn>
                        </section>
                    </div>
                    <InTurn><Terms /></InTurn>
                    <div class="side-by-side sundries">
                        <Settings />
                        <DropZone />
                    </div>
                </section>
                <InTurn><Views /></InTurn>
            </InTurn>
        </div>
    }
}

fn main() {
    gpu_breakeven::worker::sweep::run::start();
}

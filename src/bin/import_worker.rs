fn main() {
    gpu_breakeven::worker::import::run();
}

fn main() {
    gpu_breakeven::sweep::worker::start();
}

fn main() -> std::process::ExitCode {
    frama_c_mcp::cli::main()
}

let names =
  Sys.
    [
      (sigabrt, "SIGABRT");
      (sigalrm, "SIGALRM");
      (sigbus, "SIGBUS");
      (sigfpe, "SIGFPE");
      (sighup, "SIGHUP");
      (sigill, "SIGILL");
      (sigint, "SIGINT");
      (sigkill, "SIGKILL, which the system sends when it runs out of memory");
      (sigpipe, "SIGPIPE");
      (sigpoll, "SIGPOLL");
      (sigprof, "SIGPROF");
      (sigquit, "SIGQUIT");
      (sigsegv, "SIGSEGV, which may be a stack overflow (see ulimit -s)");
      (sigsys, "SIGSYS");
      (sigterm, "SIGTERM");
      (sigtrap, "SIGTRAP");
      (sigusr1, "SIGUSR1");
      (sigusr2, "SIGUSR2");
      (sigvtalrm, "SIGVTALRM");
      (sigxcpu, "SIGXCPU, at the limit on processor time (see ulimit -t)");
      (sigxfsz, "SIGXFSZ, at the limit on a file's size (see ulimit -f)");
    ]

(* The list has every signal that OCaml knows and that can end a process, so any other number is the system's. *)
let describe signal = Option.value (List.assoc_opt signal names) ~default:(Printf.sprintf "signal %d" signal)

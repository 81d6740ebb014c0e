let entries = String_contracts.entries @ Stdlib_contracts.entries @ Stdio_contracts.entries @ Math_contracts.entries

let find kf =
  let name = (Kernel_function.get_vi kf).vorig_name in
  List.find_map (fun (entry : Libc_entry.t) -> if entry.name = name then Some entry.trust else None) entries

let has name = List.exists (fun (entry : Libc_entry.t) -> entry.name = name) entries

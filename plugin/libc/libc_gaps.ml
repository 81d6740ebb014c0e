open Cil_types

let findings kf =
  let of_site (stmt, callee) =
    let name = (Kernel_function.get_vi callee).vorig_name
    and args = Calls.args stmt in
    let found kind = Some (Finding.at kf stmt ~detail:name kind) in
    match name with
    | _ when not (Funcs.is_libc callee) -> None
    | "vsprintf" | "vscanf" | "vfscanf" | "vsscanf" -> found Unbounded_write
    | _ when Libc_table.find callee = Some Formatted && Formats.is_unbounded ~name args -> found Unbounded_write
    | _ -> if List.exists Calls.is_function_pointer args then found Callback else None
  in
  List.filter_map of_site (Calls.sites kf) @ Stale_results.findings kf @ Streams.findings kf @ Byte_calls.findings kf

(* Loads C text, as the server's [load] request would. FRAMA_C_MCP_SERVER names the binary that runs the compiler. *)

let with_directory work =
  let directory = Filename.temp_file "plugin-test" "" in
  Sys.remove directory;
  Unix.mkdir directory 0o700;
  Fun.protect
    (fun () -> work directory)
    ~finally:(fun () ->
        Basics.empty_directory directory;
        Unix.rmdir directory)

(* In a worker, so each sample starts from a clean Frama-C. *)
let ask ?machine ?include_path text question =
  with_directory @@ fun directory ->
  let file = Filename.concat directory "sample.c" and dir = Filename.concat directory "load" in
  Basics.write_file file text;
  Unix.mkdir dir 0o700;
  Unix.putenv "FRAMA_C_MCP_CC" "gcc";
  Unix.putenv "FRAMA_C_MCP_READABLE" (Yojson.Basic.to_string (Wire.strings (directory :: Option.to_list include_path)));
  let answer () =
    Kernel.Verbose.set 0;
    Kernel.set_warn_status (Option.get (Kernel.get_warn_category "CERT")) Winactive;
    let machdep = Option.fold ~none:"gcc_x86_64" ~some:fst machine in
    match
      Load.load { machdep; machine = Option.map snd machine; valid_ranges = []; excluded = []; dir;
                  sources = [ { file; flags = List.map (( ^ ) "-I") (Option.to_list include_path) } ] }
    with
    | Ok () -> question ()
    | Error _ -> Refusal.refuse "not loaded"
  in
  Refusal.unless_error (Worker.compute answer)

let cap_megabytes =
  Option.value (Option.bind (Sys.getenv_opt "FRAMA_C_MCP_MEMORY_MB") int_of_string_opt) ~default:4096

let megabytes () = cap_megabytes
let heap_megabytes () = (Gc.quick_stat ()).heap_words / (1024 * 1024 / (Sys.word_size / 8))

let large_heap = 500

(* A major collection copies the pages that are shared with the parent, and most workers end before one would pay. *)
let collect_late () =
  let overhead percent = Gc.set { (Gc.get ()) with space_overhead = percent } in
  let enough = heap_megabytes () + min 128 (cap_megabytes / 16) in
  let rec after_each_minor () =
    if heap_megabytes () >= enough then overhead 200 else Gc.finalise_last after_each_minor (ref ())
  in
  overhead 2000;
  ignore (Gc.create_alarm (fun () -> if heap_megabytes () > min large_heap (cap_megabytes / 2) then overhead 60));
  after_each_minor ()

(* A collection in a fork copies the pages that it marks, which takes longer than a brief request does. *)
let collect_before_fork () = if 2 * Gc.get_minor_free () < (Gc.get ()).minor_heap_size then Gc.minor ()

let when_passed act =
  let check () =
    if heap_megabytes () > cap_megabytes then
      act (Printf.sprintf "the analysis passed the memory cap of %d MB" cap_megabytes)
  in
  ignore (Gc.create_alarm check)

let many_units = 50

let while_parsing ~units work =
  let usual = Gc.get () in
  if units >= many_units then Gc.set { usual with space_overhead = 50 };
  Fun.protect ~finally:(fun () -> Gc.set usual) work

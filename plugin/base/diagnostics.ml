let pending : Log.event list ref = ref []
let latest_error = ref "Frama-C stopped"

(* The parser reports syntax errors as feedback with a place. So do Eva's memory structures, of lost precision. *)
let is_syntax_error (event : Log.event) =
  event.evt_kind = Log.Feedback && event.evt_plugin = "kernel" && Option.is_some (Compat.event_loc event)
  && not (Basics.contains ~part:"Approximating" (Compat.event_text event))

(* Frama-C goes on after such a warning, and fails only when it exits. *)
let is_deferred_error (event : Log.event) =
  let status = Option.map Kernel.get_warn_status (Option.bind event.evt_category Kernel.get_warn_category) in
  event.evt_plugin = "kernel" && (status = Some Log.Werror || status = Some Log.Werror_once)

let severity (event : Log.event) =
  match event.evt_kind with
  | Log.Warning when is_deferred_error event -> Some "error"
  | Log.Error | Log.Failure -> Some "error"
  | Log.Warning -> Some "warning"
  | _ -> if is_syntax_error event then Some "error" else None

let record (event : Log.event) =
  if severity event = Some "error" then latest_error := Basics.one_line (Compat.event_text event);
  if Option.is_some (severity event) then pending := event :: !pending

let listen () = Log.add_listener record

let json (event : Log.event) =
  let loc = Option.value (Compat.event_loc event) ~default:Compat.unknown_loc in
  Wire.obj
    [
      ("severity", Wire.option Wire.string (severity event));
      ("plugin", Wire.string event.evt_plugin);
      ("category", Wire.option Wire.string event.evt_category);
      ("text", Wire.string (String.trim (Compat.event_text event)));
      ("place", Place.json loc);
      ("libc", Wire.bool (Place.in_libc loc));
    ]

let take () =
  let events = List.rev !pending in
  pending := [];
  events

let drain () = `List (Basics.unique_by Wire.to_string (List.map json (take ())))
let drain_texts () = List.map (fun event -> Basics.one_line (Compat.event_text event)) (take ())
let forget ~containing = pending := List.filter (fun e -> not (Basics.contains ~part:containing (Compat.event_text e))) !pending
let last_error () = !latest_error

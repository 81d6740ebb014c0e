type severity = Error | Warning

type message = {
  severity : severity;
  plugin : string;
  category : string option;
  text : string;
  place : Place.t option;
  in_libc : bool;
}

let pending : Log.event list ref = ref []
let latest_error = ref "Frama-C stopped"

(* The parser reports syntax errors as feedback with a place. So do Eva's memory structures, of lost precision. *)
let is_syntax_error (event : Log.event) =
  event.evt_kind = Log.Feedback && event.evt_plugin = "kernel"
  && Option.is_some (Compat.event_loc event)
  && not (Basics.contains ~part:"Approximating" (Compat.event_text event))

(* Frama-C goes on after such a warning, and fails only when it exits. *)
let is_deferred_error (event : Log.event) =
  let status = Option.map Kernel.get_warn_status (Option.bind event.evt_category Kernel.get_warn_category) in
  event.evt_plugin = "kernel" && (status = Some Log.Werror || status = Some Log.Werror_once)

let severity (event : Log.event) =
  match event.evt_kind with
  | Log.Warning when is_deferred_error event -> Some Error
  | Log.Error | Log.Failure -> Some Error
  | Log.Warning -> Some Warning
  | _ -> if is_syntax_error event then Some Error else None

let record (event : Log.event) =
  if severity event = Some Error then latest_error := Basics.one_line (Compat.event_text event);
  if Option.is_some (severity event) then pending := event :: !pending

let listen () = Log.add_listener record

let message (event : Log.event) =
  let loc = Option.value (Compat.event_loc event) ~default:Compat.unknown_loc in
  let text = String.trim (Compat.event_text event) and place = Place.of_loc loc and in_libc = Place.in_libc loc in
  Option.map
    (fun severity -> { severity; plugin = event.evt_plugin; category = event.evt_category; text; place; in_libc })
    (severity event)

let relocate move message = if message.in_libc then message else { message with place = move message.place }

let take () =
  let events = List.rev !pending in
  pending := [];
  events

(* Nothing with a place comes after a syntax error. Earlier feedback was a remark, and is not the cause. *)
let drain () =
  let events = take () in
  let last = List.find_opt (fun event -> Option.is_some (Compat.event_loc event)) (List.rev events) in
  let is_remark event = is_syntax_error event && not (Option.fold ~none:false ~some:(( == ) event) last) in
  let graded event message = if is_remark event then { message with severity = Warning } else message in
  Basics.unique_by Fun.id (List.filter_map (fun event -> Option.map (graded event) (message event)) events)

let drain_texts () = List.map (fun event -> Basics.one_line (Compat.event_text event)) (take ())

let forget ~containing =
  pending := List.filter (fun e -> not (Basics.contains ~part:containing (Compat.event_text e))) !pending

let last_error () = !latest_error

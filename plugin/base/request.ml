type mode = Direct | Forked | Query | Resident of (Wire.t -> unit)

let table = Hashtbl.create 32
let register name mode handler = Hashtbl.replace table name (mode, handler)
let find = Hashtbl.find_opt table
let annotate = ref (fun (_ : Wire.t list) -> ())
let on_annotations apply = annotate := apply

let apply_annotations request =
  match Wire.get_list "annotations" request with [] -> () | entries -> !annotate entries

let warm = ref false
let warm_ups = Queue.create ()
let on_warm_up work = Queue.add work warm_ups

let warm_up () =
  if not !warm then begin
    Queue.iter (fun work -> work ()) warm_ups;
    warm := true
  end

let cold = "the provers are not set up yet"
let require_warm () = if not !warm then raise (Wire.Refused cold)

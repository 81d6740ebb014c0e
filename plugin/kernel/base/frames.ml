type reader = { fd : Unix.file_descr; pending : Buffer.t }

let reader fd = { fd; pending = Buffer.create 4096 }
let descriptor reader = reader.fd
let chunk = Bytes.create 65536

let digits = function
  | 'S' -> 3
  | 'L' -> 7
  | 'W' -> 15
  | other -> failwith (Printf.sprintf "a frame starts with %C" other)

let rec split pending start frames =
  let available = Buffer.length pending - start in
  let width = if available > 0 then digits (Buffer.nth pending start) else 0 in
  if available <= width then (start, frames)
  else
    let size = int_of_string ("0x" ^ Buffer.sub pending (start + 1) width) in
    if available < 1 + width + size then (start, frames)
    else split pending (start + 1 + width + size) (Buffer.sub pending (start + 1 + width) size :: frames)

let read { fd; pending } =
  match Basics.restarting (fun () -> Unix.read fd chunk 0 (Bytes.length chunk)) with
  | 0 | (exception Unix.Unix_error (Unix.ECONNRESET, _, _)) -> None
  | count ->
    Buffer.add_subbytes pending chunk 0 count;
    let used, frames = split pending 0 [] in
    if used > 0 then begin
      let rest = Buffer.sub pending used (Buffer.length pending - used) in
      Buffer.reset pending;
      Buffer.add_string pending rest
    end;
    Some (List.rev frames)

let write fd body =
  let size = String.length body in
  let header =
    if size <= 0xFFF then Printf.sprintf "S%03x" size
    else if size <= 0xFFF_FFFF then Printf.sprintf "L%07x" size
    else Printf.sprintf "W%015x" size
  in
  let frame = header ^ body in
  let rec from offset =
    let left = String.length frame - offset in
    if left > 0 then from (offset + Basics.restarting (fun () -> Unix.single_write_substring fd frame offset left))
  in
  from 0

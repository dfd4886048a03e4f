package runlog

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
)

// The journal is a series of frames, one per session: a header, then two Arrow
// IPC streams that hold its row and its steps. A frame is there whole or not
// at all, so a session never appears without its steps.
const (
	frameMagic  = "SSJ1"
	frameHeader = 16 // magic, the two lengths, and the CRC-32 of both streams
	maxFrame    = 256 << 20
)

func encodeFrame(session Session, steps []Step, clean func(string) string) ([]byte, error) {
	frame := bytes.NewBuffer(append([]byte(frameMagic), make([]byte, frameHeader-len(frameMagic))...))
	for i, batch := range []arrow.Record{sessionColumns.batch([]Session{session}, clean), stepColumns.batch(steps, clean)} {
		before := frame.Len()
		w := ipc.NewWriter(frame, ipc.WithSchema(batch.Schema()))
		if err := errors.Join(w.Write(batch), w.Close()); err != nil {
			return nil, err
		}
		binary.LittleEndian.PutUint32(frame.Bytes()[4+4*i:], uint32(frame.Len()-before))
	}
	binary.LittleEndian.PutUint32(frame.Bytes()[12:], crc32.ChecksumIEEE(frame.Bytes()[frameHeader:]))
	return frame.Bytes(), nil
}

// readFrames passes each whole frame's streams to visit, and returns the
// length of the journal up to its last whole frame. A torn end is what a crash
// leaves, and is no error; damage with sessions after it is one.
func readFrames(journal io.ReaderAt, size int64, visit func(session, steps []byte) error) (whole int64, err error) {
	r := bufio.NewReaderSize(io.NewSectionReader(journal, 0, size), 1<<16)
	for whole < size {
		body, split := readFrame(r, size-whole)
		if body == nil {
			return whole, checkTail(journal, whole, size)
		}
		if err := visit(body[:split], body[split:]); err != nil {
			return whole, err
		}
		whole += frameHeader + int64(len(body))
	}
	return whole, nil
}

// readFrame returns nil for anything but a whole frame.
func readFrame(r io.Reader, left int64) (body []byte, split int64) {
	var header [frameHeader]byte
	if _, err := io.ReadFull(r, header[:]); err != nil || string(header[:4]) != frameMagic {
		return nil, 0
	}
	split = int64(binary.LittleEndian.Uint32(header[4:]))
	length := split + int64(binary.LittleEndian.Uint32(header[8:]))
	if length > min(left-frameHeader, maxFrame) || length == 0 {
		return nil, 0
	}
	body = make([]byte, length)
	if _, err := io.ReadFull(r, body); err != nil || crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(header[12:]) {
		return nil, 0
	}
	return body, split
}

func checkTail(journal io.ReaderAt, from, size int64) error {
	tail, err := io.ReadAll(io.NewSectionReader(journal, from, min(size-from, maxFrame)))
	for at := 1; err == nil && at < len(tail); at++ {
		if bytes.HasPrefix(tail[at:], []byte(frameMagic)) {
			if body, _ := readFrame(bytes.NewReader(tail[at:]), int64(len(tail)-at)); body != nil {
				return fmt.Errorf("damaged at byte %d, with finished sessions after the damage; restore the folder from a copy", from)
			}
		}
	}
	return err
}

func decodeStream[R any](cs columns[R], stream []byte) ([]R, error) {
	r, err := ipc.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, err
	}
	if !r.Next() {
		return nil, r.Err()
	}
	rows, sources := make([]R, r.Record().NumRows()), map[string]source{}
	for i, a := range r.Record().Columns() {
		sources[r.Record().ColumnName(i)] = arrowSource(a)
	}
	return rows, cs.fill(rows, sources)
}

-- The full-text index of local files. Each statement follows its name.

-- name: version
PRAGMA user_version;

-- name: create
BEGIN;
PRAGMA user_version = {version};
CREATE TABLE files (
    id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, stamp TEXT NOT NULL, skipped TEXT,
    url TEXT, publisher TEXT, published TEXT, doi TEXT, digest TEXT, unread TEXT
);
CREATE INDEX files_by_url ON files (url);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, text TEXT NOT NULL, details TEXT NOT NULL
);
CREATE INDEX texts_by_file ON texts (file);
CREATE TABLE former_urls (url TEXT PRIMARY KEY, path BLOB NOT NULL, digest TEXT) WITHOUT ROWID;
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY, file INTEGER NOT NULL, text INTEGER NOT NULL, language TEXT NOT NULL,
    start INTEGER NOT NULL, stop INTEGER NOT NULL, size INTEGER NOT NULL
);
CREATE INDEX chunks_by_file ON chunks (file, start);
-- The terms arrive stemmed, so the tokenizer only has to part them at white space.
CREATE VIRTUAL TABLE words USING fts5 (
    heading, body, content = '', tokenize = "ascii tokenchars '.'"
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, row);
CREATE TRIGGER file_removed AFTER DELETE ON files BEGIN
    DELETE FROM chunks WHERE file = old.id;
    DELETE FROM texts WHERE file = old.id;
    INSERT OR REPLACE INTO former_urls SELECT old.url, old.path, old.digest
    WHERE old.url IS NOT NULL;
END;
COMMIT;

-- name: stamps
SELECT path, stamp FROM files;

-- name: remove
DELETE FROM files WHERE path = ?;

-- name: add_skipped
INSERT INTO files (path, stamp, skipped) VALUES (?, ?, ?);

-- name: add_file
INSERT INTO files (path, stamp, url, publisher, published, doi, digest, unread)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_text
INSERT INTO texts (file, text, details) VALUES (?, ?, ?);

-- name: add_chunk
INSERT INTO chunks (file, text, language, start, stop, size) VALUES (?, ?, ?, ?, ?, ?);

-- name: add_words
INSERT INTO words (rowid, heading, body) VALUES (?, ?, ?);

-- name: remove_words
INSERT INTO words (words, rowid, heading, body) VALUES ('delete', ?, ?, ?);

-- name: chunks_of
SELECT chunks.id FROM files JOIN chunks ON chunks.file = files.id WHERE path = ?;

-- name: skipped
SELECT path, skipped FROM files WHERE skipped IS NOT NULL ORDER BY path;

-- name: unread
SELECT path, unread FROM files WHERE unread IS NOT NULL ORDER BY path;

-- name: holdings
SELECT language, publisher,
    sum(start = 0 AND text = (SELECT min(id) FROM texts WHERE texts.file = files.id)), sum(size)
FROM chunks JOIN files ON files.id = file GROUP BY 1, 2;

-- name: occurrences
SELECT cnt FROM vocabulary WHERE term = ?;

-- name: matching
SELECT chunks.id FROM words
JOIN chunks ON chunks.id = words.rowid JOIN files ON files.id = chunks.file
WHERE words MATCH :terms AND admitted(files.url, files.published, files.doi)
AND (:publisher IS NULL OR files.publisher = :publisher)
ORDER BY bm25(words, 3, 1), files.path, chunks.id LIMIT :most;

-- name: first_chunks
SELECT chunks.id FROM files JOIN chunks ON chunks.file = files.id
WHERE files.skipped IS NULL AND admitted(files.url, files.published, files.doi)
ORDER BY files.path, chunks.id LIMIT ?;

-- name: first_files
SELECT id FROM files WHERE skipped IS NULL AND admitted(url, published, doi) ORDER BY path LIMIT ?;

-- name: chunk
SELECT text, language, start, stop FROM chunks WHERE id = ?;

-- name: page
SELECT text, details FROM texts WHERE id = ?;

-- name: files_at
SELECT path, min(texts.id), count(*) FROM files JOIN texts ON texts.file = files.id
WHERE url = :url OR (
    digest = (SELECT digest FROM former_urls WHERE url = :url)
    AND NOT EXISTS (SELECT 1 FROM files WHERE url = :url)
)
GROUP BY files.id;

-- name: former_path
SELECT path FROM former_urls WHERE url = ?;

package dev.stampede.catalog.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.ngram.NGramTokenizer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;

/**
 * An inverted index of every pair of neighbouring characters (bigram), with its positions. A word is in a text if its
 * bigrams stand in a row there. So it needs no dictionary for Chinese, and it finds a part of a word too.
 */
@Component
class SearchIndex implements AutoCloseable {
    static final String ID = "id";

    /** The id that shoppers' lists show a product under: its parent's, if it is a variant. */
    static final String LISTED_AS = "listedAs";

    private static final String VARIANT_OF = "variantOf";
    private static final String TEXT = "text";
    private static final String JOINED_WORDS = "joinedWords";
    private static final Term ON_SALE = new Term("onSale", "true");

    private final Path folder = Files.createTempDirectory("stampede-search-");
    private final IndexWriter writer;
    private final SearcherManager searchers;

    SearchIndex() throws IOException {
        var bigrams = new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                return new TokenStreamComponents(new NGramTokenizer(2, 2));
            }
        };
        // A small index stays in memory, and a large one goes to files. Nothing is committed: MySQL has the truth.
        var files = new NRTCachingDirectory(new NIOFSDirectory(folder, NoLockFactory.INSTANCE), 1, 4);
        writer = new IndexWriter(
                files, new IndexWriterConfig(bigrams).setRAMBufferSizeMB(8).setCommitOnClose(false));
        searchers = new SearcherManager(writer, null);
    }

    /** Searches see it after {@link #refresh}. */
    void put(SearchMapper.Row row) throws IOException {
        // A line end follows each part, so that no word spans two, and every character begins a bigram.
        String text = Stream.of(row.name(), row.sku(), row.optionName(), row.description())
                .filter(Objects::nonNull)
                .map(SearchWords::indexed)
                .collect(Collectors.joining("\n", "", "\n"));
        String joinedWords = SearchWords.runTogether(row.name()).collect(Collectors.joining("\n"));
        var key = new Term("key", Long.toString(row.id()));
        writer.updateDocument(
                key,
                List.<Field>of(
                        new StringField(key.field(), key.text(), Field.Store.NO),
                        new LongField(ID, row.id(), Field.Store.NO),
                        new LongField(LISTED_AS, Objects.requireNonNullElse(row.variantOf(), row.id()), Field.Store.NO),
                        new StringField(VARIANT_OF, String.valueOf(row.variantOf()), Field.Store.NO),
                        new StringField(ON_SALE.field(), Boolean.toString(row.onSale()), Field.Store.NO),
                        new TextField(TEXT, text, Field.Store.NO),
                        new TextField(JOINED_WORDS, joinedWords, Field.Store.NO)));
    }

    void refresh() throws IOException {
        searchers.maybeRefreshBlocking();
    }

    static List<Query> onSale(@Nullable Long variantOf) {
        var onSale = new TermQuery(ON_SALE);
        return variantOf == null
                ? List.of(onSale)
                : List.of(onSale, new TermQuery(new Term(VARIANT_OF, variantOf.toString())));
    }

    /** The values of {@code idField} that follow the cursor, in the first {@code count} products that match. */
    List<Long> find(
            SearchWords words, List<Query> filters, String idField, boolean descending, long cursor, int count) {
        var query = new BooleanQuery.Builder();
        words.words().forEach(word -> query.add(contains(word), Occur.FILTER));
        filters.forEach(filter -> query.add(filter, Occur.FILTER));
        query.add(
                descending
                        ? LongField.newRangeQuery(idField, 0, cursor - 1)
                        : LongField.newRangeQuery(idField, cursor + 1, Long.MAX_VALUE),
                Occur.FILTER);
        var order = new Sort(LongField.newSortField(idField, descending, SortedNumericSelector.Type.MIN));
        try {
            IndexSearcher searcher = searchers.acquire();
            try {
                return Stream.of(searcher.search(query.build(), count, order).scoreDocs)
                        .map(hit -> (Long) ((FieldDoc) hit).fields[0])
                        .distinct()
                        .toList();
            } finally {
                searchers.release(searcher);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Query contains(String word) {
        if (word.codePointCount(0, word.length()) == 1) {
            return new PrefixQuery(new Term(TEXT, word));
        }
        return new BooleanQuery.Builder()
                .add(bigramsInARow(TEXT, word), Occur.SHOULD)
                .add(bigramsInARow(JOINED_WORDS, SearchWords.WORD_START + word), Occur.SHOULD)
                .build();
    }

    private static Query bigramsInARow(String field, String word) {
        int[] characters = word.codePoints().toArray();
        return new PhraseQuery(
                field,
                IntStream.range(0, characters.length - 1)
                        .mapToObj(i -> new String(characters, i, 2))
                        .toArray(String[]::new));
    }

    @Override
    public void close() throws IOException {
        searchers.close();
        writer.close();
        FileSystemUtils.deleteRecursively(folder);
    }
}
